/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A program moves much data in blocks of a few hundred bytes or a few KiB. No single call is
   wasteful, so this is a finding only if entering the kernel so often is a real part of the run. */
#include "common/advice/kinds.h"

const LpFindingKind lp_small_blocks = {
    .name = "small-blocks",
    .title = "Much data in small blocks",
    .evidence = "{share} system calls of {function} continued a run of small blocks"
                "[ on {subject}], and moved {size} on average.",
    .remedy = "Move 64 KiB in each system call; for a stream, give setvbuf a buffer of that size.",
    .cxx_remedy = "Move 64 KiB at a time; give a file stream such a buffer with pubsetbuf, "
                  "before opening it.",
    .rust_remedy = "Use a BufReader or BufWriter that is made by with_capacity, with 64 KiB.",
    .grouping = LP_GROUP_BY_SUBJECT,
    .least_percent_shown = 3,
    .least_wasteful = 200,
};

#ifdef LP_WITH_DETECTORS
#include "collector/detection/detector.h"
#include "collector/detection/sharing.h"
#include "collector/detection/transfers.h"

/* Readers and writers have different reasons to keep their blocks small. */
typedef struct {
    const LpNode *key;
    bool reads, writes;
} Direction;

static LpTable directions = LP_TABLE_OF(Direction);

static void after_system_call(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    (void)time;
    LpWaste waste = lp_waste_of_small_block(call);
    if (!waste.amount)
        return;
    lp_note_waste(watch, &lp_small_blocks, waste);
    lp_note_descriptor_use(watch, call);
    Direction *direction = lp_table_get(&directions, &watch->node);
    *(call->type->transfer == LP_READS ? &direction->reads : &direction->writes) = true;
}

static bool is_needed(const LpWatch *watch)
{
    const Direction *direction = lp_table_at(&directions, lp_table_find(&directions, &watch->node));
    return lp_sharing_of(watch) & ((direction->reads ? LP_HAS_OTHER_READERS : 0) |
                                   (direction->writes ? LP_HAS_OTHER_WRITERS | LP_SYNCS : 0));
}

const LpDetector lp_small_blocks_detector = {
    .kind = &lp_small_blocks,
    .after_system_call = after_system_call,
    .is_needed = is_needed,
    .least_percent_of_run = 3,
};
#endif
