/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A program reads a few bytes with each system call, where one call could have filled a buffer. */
#include "common/advice/kinds.h"

const LpFindingKind lp_small_reads = {
    .name = "small-reads",
    .title = "A system call for a few bytes",
    .evidence = "{share} system calls of {function} continued a run of small reads"
                "[ from {subject}], and read {size} on average.",
    .remedy = "Unless the rest must stay for another reader, read into a buffer, as stdio does.",
    .cxx_remedy = "Give the stream a buffer; for std::cin, call std::ios::sync_with_stdio(false).",
    .rust_remedy = "Unless the rest must stay for another reader, read through a BufReader.",
    .grouping = LP_GROUP_BY_SUBJECT,
    .least_wasteful = 50,
};

#ifdef LP_WITH_DETECTORS
#include "collector/detection/detector.h"
#include "collector/detection/sharing.h"
#include "collector/detection/transfers.h"

static void after_system_call(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    LpWaste waste = lp_waste_of_small_transfer(call, time);
    if (waste.amount && call->type->transfer == LP_READS) {
        lp_note_waste(watch, &lp_small_reads, waste);
        lp_note_descriptor_use(watch, call);
    }
}

static bool has_other_readers(const LpWatch *watch)
{
    return lp_sharing_of(watch) & LP_HAS_OTHER_READERS;
}

const LpDetector lp_small_reads_detector = {
    .kind = &lp_small_reads,
    .after_system_call = after_system_call,
    .is_needed = has_other_readers,
};
#endif
