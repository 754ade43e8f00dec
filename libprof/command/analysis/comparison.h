/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Two profiles, with one numbering of their functions' names, less the suffixes that a rebuild
   changes. The profiles must outlast it. */
#ifndef LP_CLI_ANALYSIS_COMPARISON_H
#define LP_CLI_ANALYSIS_COMPARISON_H

#include "command/analysis/inlining.h"

enum { LP_OLD, LP_NEW, LP_SIDES };

static inline int64_t lp_growth(const uint64_t figure[LP_SIDES])
{
    return (int64_t)figure[LP_NEW] - (int64_t)figure[LP_OLD];
}

static inline uint64_t lp_distance(const uint64_t figure[LP_SIDES])
{
    int64_t growth = lp_growth(figure);
    return (uint64_t)(growth < 0 ? -growth : growth);
}

typedef struct {
    LpProfile *profiles[LP_SIDES];
    LpTexts texts;
    LpText *names[LP_SIDES]; /* by function, in `texts` */
    uint32_t runs[LP_SIDES]; /* that each profile is the sum of; 1 unless the caller sets it */
    bool is_presented;
    LpTable routes; /* of the new side, once it is presented */
} LpComparison;

/* Whether two profiles measure the same thing. If not, it says why, and calls them by `names`. */
bool lp_can_compare(const LpProfile *old, const LpProfile *new, const char *const names[LP_SIDES]);

LpComparison lp_compare_profiles(LpProfile *old, LpProfile *new);

/* Turns the sums over each side's runs into the figures of one run. */
void lp_take_means(const LpComparison *comparison, uint64_t figure[LP_SIDES]);

/* Changes both profiles as lp_present_profile does. */
void lp_present_comparison(LpComparison *comparison, LpFrames frames);

void lp_comparison_free(LpComparison *comparison);

#endif
