/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the call path and the source line that are to blame when NEW costs more than OLD. */
#ifndef LP_BLAME_H
#define LP_BLAME_H

#include "command/analysis/grown_site.h"

/* All three arrays are indexed by the comparison's stable names. For each flagged library function,
   the result has the call site that grew most: in calls if `by_calls` is set, and else in cost. The
   caller frees the result. */
LpGrownSite *lp_grown_sites(const LpLineup *comparison, const bool *flagged, const bool *by_calls);

/* The call path whose self cost grew most. */
typedef struct {
    uint32_t function; /* NEW's function at the end of the path; LP_NONE if no path grew */
    uint64_t cost[LP_SIDES], calls[LP_SIDES];
    LpGrownSite *sites; /* innermost first, up to main. The caller frees them. */
    uint32_t site_count;
} LpGrownPath;

LpGrownPath lp_grown_path(const LpLineup *comparison);

/* The line of the user's code that is most to blame for a growth of the total. */
typedef struct {
    LpGrownSite site; /* its caller is LP_NONE if nothing grew */
    uint32_t callee;  /* the function that the line calls; LP_NONE if the line's own cost grew */
} LpBlame;

#define LP_NO_BLAME ((LpBlame){.site.caller = LP_NONE, .callee = LP_NONE})

/* Follows the growth down from the root, to the first call that is new or is made more often, or
   else to the function that grew by itself. The comparison's frames must have been expanded.
   `figures` is as for lp_line_up_paths. */
LpBlame lp_blame(const LpLineup *comparison, uint64_t *const figures[LP_SIDES]);

#endif
