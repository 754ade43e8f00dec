/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells which of a function's call sites is new or has grown, though lines may have moved. */
#ifndef LP_SITE_PAIRS_H
#define LP_SITE_PAIRS_H

#include "command/analysis/comparison.h"

/* A call site of the new profile. */
typedef struct {
    uint32_t caller; /* LP_NONE if there is no site */
    LpPlace place;
    uint32_t rival_line; /* of another with the same figures, which may be the new one; or 0 */
    uint32_t route;      /* by which an inlined or folded caller was reached, or 0 */
} LpGrownSite;

/* An empty table for the sites of both sides. */
LpTable lp_new_sites(void);

void lp_add_site(LpTable *sites, const LpComparison *comparison, unsigned side, uint32_t caller,
                 LpPlace place, uint32_t route, uint64_t calls, uint64_t cost);

/* Pairs the sites, and empties the table. */
LpGrownSite lp_take_grown_site(LpTable *sites, bool by_calls);

#endif
