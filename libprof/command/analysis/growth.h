/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where the cost of one profile grew over another's. Two builds have different lines, so functions
   are compared by name, and the call sites within a caller by their figures and their order. */
#ifndef LP_GROWTH_H
#define LP_GROWTH_H

#include "command/analysis/site_pairs.h"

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

/* The line of the user's that is most to blame for a growth of the whole. */
typedef struct {
    LpGrownSite site; /* its caller is LP_NONE if nothing grew */
    uint32_t callee;  /* that the line calls; LP_NONE if the caller's own code grew */
} LpBlame;

#define LP_NO_BLAME ((LpBlame){.site.caller = LP_NONE, .callee = LP_NONE})

/* Follows the growth down from the root, to the first call that is new or is made more often, or
   else to the function that grew by itself. The comparison must be presented. `figures` has one for
   each context of each side, or is NULL for their cost. */
LpBlame lp_blame(const LpComparison *comparison, uint64_t *const figures[LP_SIDES]);

#endif
