/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/grown_site.h"

#include "command/analysis/lineup/lines.h"

typedef struct {
    const LpTable *sites; /* of LpProfileLine */
    LpTable rows;         /* of LpMatchedRow */
} Pairs;

/* Returns NULL for a site that only NEW has. */
static const LpProfileLine *old_partner(const Pairs *pairs, const LpProfileLine *site)
{
    const LpMatchedRow *row = lp_table_at(&pairs->rows, site->row);
    return row->of[LP_OLD] == LP_NONE ? NULL : lp_table_at(pairs->sites, row->of[LP_OLD]);
}

static int64_t growth_of(const Pairs *pairs, const LpProfileLine *site, bool by_calls)
{
    const LpProfileLine *old = old_partner(pairs, site) ?: &(LpProfileLine){0};
    return by_calls ? (int64_t)site->calls - (int64_t)old->calls
                    : (int64_t)site->cost - (int64_t)old->cost;
}

/* Returns the line of another site that could equally be the added one, or 0. Two calls in one loop
   have the same count, and can be told apart only if their costs differ. */
static uint32_t rival_line(const Pairs *pairs, const LpProfileLine *added)
{
    LP_EACH (const LpProfileLine, site, pairs->sites) {
        if (site->key.profile != LP_NEW || site->calls != added->calls ||
            site->function != added->function || site->key.place.file != added->key.place.file ||
            site->key.place.line == added->key.place.line)
            continue;
        const LpProfileLine *old = old_partner(pairs, site);
        if (old && old->calls == site->calls &&
            (site->cost == added->cost || old->cost != site->cost))
            return site->key.place.line;
    }
    return 0;
}

LpGrownSite lp_take_grown_site(const LpLineup *comparison, LpTable *sites, bool by_calls)
{
    Pairs pairs = {sites, lp_line_up_lines(comparison, sites, LP_EDITED_SOURCE)};
    const LpProfileLine *best = NULL;
    LP_EACH (const LpProfileLine, site, sites)
        if (site->key.profile == LP_NEW &&
            (!best || growth_of(&pairs, site, by_calls) > growth_of(&pairs, best, by_calls)))
            best = site;
    LpGrownSite grown = {.caller = LP_NONE};
    if (best)
        grown = (LpGrownSite){best->function, best->key.place,
                              old_partner(&pairs, best) ? 0 : rival_line(&pairs, best),
                              best->key.route};
    lp_table_clear(&pairs.rows);
    lp_table_clear(sites);
    return grown;
}
