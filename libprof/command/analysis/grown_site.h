/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells which of several call sites is new or has grown, although their lines may have moved. */
#ifndef LP_GROWN_SITE_H
#define LP_GROWN_SITE_H

#include "command/analysis/comparison.h"

/* A call site of the new profile. */
typedef struct {
    uint32_t caller; /* LP_NONE if there is no site */
    LpPlace place;
    uint32_t rival_line; /* of a site with the same figures, which may be the new one; or 0 */
    uint32_t route;      /* by which an inlined or folded caller was reached, or 0 */
} LpGrownSite;

/* `sites` is a table of LpProfileLine from both sides. This returns the site whose calls grew most,
   or whose cost did if `by_calls` is false. It empties the table. */
LpGrownSite lp_take_grown_site(const LpLineup *comparison, LpTable *sites, bool by_calls);

#endif
