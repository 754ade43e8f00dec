/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where the cost of one profile grew over another's. Two builds have different lines, so functions
   are compared by name, and the call sites within a caller by their figures and their order. */
#ifndef LP_GROWTH_H
#define LP_GROWTH_H

#include "cli/analysis/site_pairs.h"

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
