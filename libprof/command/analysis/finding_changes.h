/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lists the findings that only one side of a comparison has. The list outlasts the profiles, so
   that it can gather the findings of many tests. */
#ifndef LP_FINDING_CHANGES_H
#define LP_FINDING_CHANGES_H

#include "command/analysis/comparison.h"

typedef struct {
    struct {
        uint32_t side; /* LP_NEW for a new finding, LP_OLD for a cured one */
        LpText kind, caller;
        LpPlace place;
        LpText subject; /* set only for the kinds whose findings are grouped by subject */
    } key;
    uint32_t tests; /* how many tests show the change */

    /* The members below describe the test in which the finding saves the largest share. */
    LpText test;  /* LP_UNKNOWN outside a suite */
    LpText where; /* the place as it is shown to people; it may hold a label */
    LpText function, evidence, remedy;
    uint64_t saving_ns, total_ns;
} LpFindingChange;

static inline double lp_share_saved(const LpFindingChange *change)
{
    return (double)change->saving_ns / (double)change->total_ns;
}

/* Adds to a table of LpFindingChange, whose texts go into `texts`. Only notable findings are added,
   and none unless both runs looked for waste. The comparison's frames must have been expanded. */
void lp_add_finding_changes(LpTable *changes, LpTexts *texts, const LpLineup *comparison,
                            LpText test);

#endif
