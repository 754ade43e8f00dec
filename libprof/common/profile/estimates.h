/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether two estimates were made with the same prices and models. */
#ifndef LP_ESTIMATES_H
#define LP_ESTIMATES_H

#include "common/profile/profile.h"

/* The two profiles must have the same metric. Returns why they cannot be compared, or NULL if they
   can. */
static inline const char *lp_unlike_estimates(const LpProfile *left, const LpProfile *right)
{
    if (left->branch_sim != right->branch_sim)
        return "unlike metrics: only one was made with --branch-sim=yes";
    if (!lp_equal(lp_profile_text(left, left->prices), lp_profile_text(right, right->prices)))
        return "unlike prices: profile both with the same --prices file, or with none";
    return NULL;
}

#endif
