/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The findings that only one side of a comparison has. They outlast the profiles, so that those of
   many tests can be gathered. */
#ifndef LP_FINDING_CHANGES_H
#define LP_FINDING_CHANGES_H

#include "command/analysis/comparison.h"

typedef struct {
    struct {
        uint32_t side; /* that has it: LP_NEW for a new one, LP_OLD for a cured one */
        LpText kind, caller;
        LpPlace place;
        LpText subject; /* if the cause follows that */
    } key;
    uint32_t tests; /* that show the change */

    /* The rest is of the test in which it has the largest share. */
    LpText test;  /* LP_UNKNOWN outside a suite */
    LpText where; /* for people; it may hold a label */
    LpText function, evidence, remedy;
    uint64_t saving_ns, total_ns;
} LpFindingChange;

static inline double lp_share_saved(const LpFindingChange *change)
{
    return (double)change->saving_ns / (double)change->total_ns;
}

/* Adds to a table of LpFindingChange, whose texts go into `texts`. Only notable findings are added,
   and none unless both runs looked for waste. The comparison must be presented. */
void lp_add_finding_changes(LpTable *changes, LpTexts *texts, const LpLineup *comparison,
                            LpText test);

#endif
