/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A program writes a few bytes with each system call, as when it flushes after each line. */
#include "common/advice/kinds.h"

const LpFindingKind lp_small_writes = {
    .name = "small-writes",
    .title = "A system call for a few bytes",
    .evidence = "{function} made {wasteful} system calls[ on {subject}] "
                "that wrote {size} on average.",
    .remedy = "Unless a reader waits for each piece, gather them in a buffer; "
              "for a stream, use setvbuf.",
    .cxx_remedy = "Write '\\n' for std::endl. For std::cerr, use std::clog after "
                  "std::ios::sync_with_stdio(false).",
    .rust_remedy =
        "Unless a reader waits for each piece, write through a BufWriter, and flush it at the end.",
    .variant = {"shared", "Others may write there too: gather whole records, up to 4 KiB, and "
                          "write them before any fork."},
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
    if (waste.amount && call->type->transfer != LP_READS) {
        lp_note_waste(watch, &lp_small_writes, waste);
        lp_note_descriptor_use(watch, call);
    }
}

static bool makes_each_write_durable(const LpWatch *watch)
{
    return lp_sharing_of(watch) & LP_SYNCS;
}

static bool has_other_writers(const LpWatch *watch)
{
    return lp_sharing_of(watch) & LP_HAS_OTHER_WRITERS;
}

const LpDetector lp_small_writes_detector = {
    .kind = &lp_small_writes,
    .after_system_call = after_system_call,
    .is_needed = makes_each_write_durable,
    .needs_variant = has_other_writers,
};
#endif
