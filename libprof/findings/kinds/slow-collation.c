/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A sort compares strings by the rules of a locale. Each comparison looks up the weights of the
   characters anew, whereas strxfrm would do that once for each string. */
#include "common/advice/kinds.h"

const LpFindingKind lp_slow_collation = {
    .name = "slow-collation",
    .title = "A sort by the locale's rules",
    .evidence = "{calls} applied the locale's rules of order within a sort, at {number} "
                "instructions each.",
    .remedy = "Make a key for each string once with strxfrm, and sort the keys with strcmp.",
};

#ifdef LP_WITH_DETECTORS
#include "collector/detection/detector.h"
#include "common/prices/prices.h"

enum {
    LEAST_INSTRUCTIONS = 300, /* of a call; in a locale without rules, strcoll is strcmp */

    /* A key costs as much as several comparisons, so each string must take part in many. A sort
       that makes this many has some 500 strings, and compares each about 16 times. */
    FEWEST_COMPARISONS = 4000,
    SAVED_PERCENT = 70,
};

/* The calls of the outermost sorting function around the node, or 0 if there is none. */
static uint64_t count_sorts(const LpNode *node)
{
    uint64_t sorts = 0;
    for (; node; node = node->parent) {
        const char *name = lp_name_of_routine(node->routine);
        if (lp_starts_with(name, "qsort") ||
            (lp_contains(name, "std::__") && lp_contains(name, "sort")))
            sorts = lp_node_calls(node);
    }
    return sorts;
}

static void export_if_slow(LpExport *export, LpNode *node)
{
    uint64_t calls = lp_node_calls(node), instructions = lp_node_self(node).of[LP_INSTRUCTIONS];
    uint64_t sorts = count_sorts(node);
    if (!sorts || calls < FEWEST_COMPARISONS * sorts || instructions < LEAST_INSTRUCTIONS * calls)
        return;
    uint64_t ns = lp_time_of_node(node) / LP_PS_PER_NS;
    LpFinding *record = lp_export_finding(export, &lp_slow_collation, node, NULL);
    record->calls += calls;
    record->examined += calls;
    record->wasteful += calls;
    record->amount += instructions;
    record->cost_ns += ns;
    record->saving_ns += ns * SAVED_PERCENT / 100;
}

static void export_records(LpExport *export)
{
    for (uint32_t i = 0; i < lp_tree.awake_count; i++) {
        LpNode *node = lp_tree.awake[i];
        if (node->routine->group == LP_GROUP_LIBC && lp_node_calls(node) >= FEWEST_COMPARISONS &&
            lp_is_listed(lp_name_of_routine(node->routine), "strcoll strcoll_l __strcoll_l "))
            export_if_slow(export, node);
    }
}

const LpDetector lp_slow_collation_detector = {
    .kind = &lp_slow_collation,
    .export_records = export_records,
};
#endif
