/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where the cost of one profile grew over another's. Two builds have different lines, so functions
   are compared by name, and the call sites within a caller by their figures and their order. */
#ifndef LP_GROWTH_H
#define LP_GROWTH_H

#include "profile/profile.h"

enum { LP_OLD, LP_NEW, LP_SIDES };

typedef struct {
    const LpProfile *profiles[LP_SIDES];
    LpTexts texts;
    LpText *names[LP_SIDES]; /* by function, in `texts` */
} LpComparison;

LpComparison lp_compare_profiles(const LpProfile *old, const LpProfile *new);
void lp_comparison_free(LpComparison *comparison);

/* A call site of the new profile. */
typedef struct {
    uint32_t caller; /* LP_NONE if there is no site */
    LpPlace place;
    uint32_t rival_line; /* of another with the same figures, which may be the new one; or 0 */
} LpGrownSite;

/* Returns, for each name that is flagged, the site of its calls that grew most, by calls where
   `by_calls` says so and else by cost. The caller frees the result. */
LpGrownSite *lp_grown_sites(const LpComparison *comparison, const bool *flagged,
                            const bool *by_calls);

/* The call path whose self cost grew most. */
typedef struct {
    uint32_t function; /* at its end; LP_NONE if none grew */
    uint64_t cost[LP_SIDES], calls[LP_SIDES];
    LpGrownSite *sites; /* innermost first, up to main. The caller frees them. */
    uint32_t site_count;
} LpGrownPath;

LpGrownPath lp_grown_path(const LpComparison *comparison);

#endif
