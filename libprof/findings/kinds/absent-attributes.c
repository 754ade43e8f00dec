/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A program asks each file for several extended attributes, such as its ACLs and its security
   label, and the file has none of them. One call that lists the attributes would have said so. */
#include "common/advice/kinds.h"

const LpFindingKind lp_absent_attributes = {
    .name = "absent-attributes",
    .title = "Asking for attributes that are not there",
    .evidence = "{wasteful} system calls of {function} failed[ with {subject}], "
                "on a file that had just lacked another attribute.",
    .remedy = "List each file's extended attributes once, with listxattr, and ask only for those.",
    .grouping = LP_GROUP_BY_SUBJECT,
    .least_wasteful = 50,
};

#ifdef LP_WITH_DETECTORS
#include <asm/errno.h>
#include <asm/unistd.h>

#include "collector/detection/detector.h"

static uint64_t latest_file; /* a hash of the path of the latest file to lack an attribute */

/* The remedy still makes one call for each file, so the first failure is no waste. */
static void after_system_call(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    if (call->number != __NR_getxattr && call->number != __NR_lgetxattr &&
        call->number != __NR_fgetxattr)
        return;
    if (call->error != ENODATA || !call->subject)
        return;
    uint64_t file = lp_hash_bytes(LP_HASH_START, call->subject, lp_length(call->subject));
    if (file == latest_file)
        lp_note_waste(watch, &lp_absent_attributes,
                      (LpWaste){.saving = lp_time_with_wrapper(watch, time), .subject = "ENODATA"});
    latest_file = file;
}

const LpDetector lp_absent_attributes_detector = {
    .kind = &lp_absent_attributes,
    .after_system_call = after_system_call,
};
#endif
