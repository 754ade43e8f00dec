/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Two profiles, with one numbering of their functions' names, less the suffixes that a rebuild
   changes. The profiles must outlast it. */
#ifndef LP_CLI_ANALYSIS_COMPARISON_H
#define LP_CLI_ANALYSIS_COMPARISON_H

#include "cli/analysis/inlining.h"

enum { LP_OLD, LP_NEW, LP_SIDES };

typedef struct {
    LpProfile *profiles[LP_SIDES];
    LpTexts texts;
    LpText *names[LP_SIDES]; /* by function, in `texts` */
    bool is_presented;
    LpTable routes; /* of the new side, once it is presented */
} LpComparison;

LpComparison lp_compare_profiles(LpProfile *old, LpProfile *new);

/* Changes both profiles as lp_present_profile does. */
void lp_present_comparison(LpComparison *comparison, LpFrames frames);

void lp_comparison_free(LpComparison *comparison);

#endif
