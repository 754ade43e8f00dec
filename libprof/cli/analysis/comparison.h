/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Two profiles, with one numbering of their functions' names, less the suffixes that a rebuild
   changes. The profiles must outlast it. */
#ifndef LP_CLI_ANALYSIS_COMPARISON_H
#define LP_CLI_ANALYSIS_COMPARISON_H

#include "profile/profile.h"

enum { LP_OLD, LP_NEW, LP_SIDES };

typedef struct {
    const LpProfile *profiles[LP_SIDES];
    LpTexts texts;
    LpText *names[LP_SIDES]; /* by function, in `texts` */
} LpComparison;

LpComparison lp_compare_profiles(const LpProfile *old, const LpProfile *new);
void lp_comparison_free(LpComparison *comparison);

#endif
