/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/site_pairs.h"

#include "common/base/sort.h"

typedef struct {
    struct {
        uint32_t side;
        LpText caller_name;
        LpPlace place;
        uint32_t route;
    } key;
    uint64_t calls, cost;
    uint64_t line; /* as in the key, but of the width that lp_largest_first sorts */
    uint32_t caller;
    uint32_t offset;                /* in lines from the caller's start */
    uint32_t rank, sites_in_caller; /* among the caller's sites, by line */
    uint32_t partner, next_alike; /* its site on the other side; the next one that looks the same */
} Site;

typedef enum { SAME_CALLS = 1, SAME_COST = 2, SAME_OFFSET = 4, SAME_RANK = 8 } Likeness;

/* The ways to match an old call site with a new one, most reliable first. The last pairs whatever
 * is left in order of cost. */
static const unsigned likenesses[] = {
    SAME_CALLS | SAME_COST | SAME_OFFSET,
    SAME_CALLS | SAME_COST,
    SAME_CALLS | SAME_OFFSET,
    SAME_CALLS,
    SAME_RANK,
    0,
};

LpTable lp_new_sites(void)
{
    return LP_TABLE_OF(Site);
}

void lp_add_site(LpTable *sites, const LpComparison *comparison, unsigned side, uint32_t caller,
                 LpPlace place, uint32_t route, uint64_t calls, uint64_t cost)
{
    Site wanted = {.key = {side, comparison->names[side][caller], place, route}};
    Site *site = lp_table_get(sites, &wanted.key);
    site->calls += calls;
    site->cost += cost;
    site->line = place.line;
    site->caller = caller;
    site->offset = place.line - lp_profile_function(comparison->profiles[side], caller)->line;
    site->partner = LP_NONE;
}

static Site *site_at(const LpTable *sites, uint32_t index)
{
    return lp_table_at(sites, index);
}

static uint32_t *count_of_caller(LpTable *counts, const Site *site)
{
    uint32_t key[2] = {site->key.side, site->key.caller_name};
    return (uint32_t *)lp_table_get(counts, key) + LP_LENGTH(key);
}

static void rank_by_line(LpTable *sites)
{
    typedef struct {
        uint32_t key[2], count;
    } Count;
    LpTable counts = LP_TABLE_OF(Count);
    uint32_t *order = lp_largest_first(sites, offsetof(Site, line));
    for (uint32_t i = 0; i < sites->count; i++)
        site_at(sites, order[i])->rank = ++*count_of_caller(&counts, site_at(sites, order[i]));
    LP_EACH (Site, site, sites)
        site->sites_in_caller = *count_of_caller(&counts, site);
    lp_free(order);
    lp_table_clear(&counts);
}

/* The old sites that look alike and have no partner yet. */
typedef struct {
    struct {
        uint64_t calls, cost;
        uint32_t caller_name, offset, rank, sites_in_caller;
    } key;
    uint32_t length, first;
} Queue;

static Queue *queue_of(LpTable *queues, const Site *site, unsigned likeness)
{
    bool ranked = likeness & SAME_RANK;
    Queue wanted = {.key = {likeness & SAME_CALLS ? site->calls : 0,
                            likeness & SAME_COST ? site->cost : 0, site->key.caller_name,
                            likeness & SAME_OFFSET ? site->offset : 0, ranked ? site->rank : 0,
                            ranked ? site->sites_in_caller : 0}};
    return lp_table_get(queues, &wanted.key);
}

static void pair(LpTable *sites, const uint32_t *order, unsigned likeness)
{
    LpTable queues = LP_TABLE_OF(Queue);
    for (uint32_t i = sites->count; i--;) {
        Site *site = site_at(sites, order[i]);
        if (site->key.side != LP_OLD || site->partner != LP_NONE)
            continue;
        Queue *queue = queue_of(&queues, site, likeness);
        site->next_alike = queue->first;
        queue->first = order[i];
        queue->length++;
    }
    for (uint32_t i = 0; i < sites->count; i++) {
        Site *site = site_at(sites, order[i]);
        Queue *queue = queue_of(&queues, site, likeness);
        if (site->key.side != LP_NEW || site->partner != LP_NONE || !queue->length)
            continue;
        site->partner = queue->first;
        site_at(sites, site->partner)->partner = order[i];
        queue->first = site_at(sites, site->partner)->next_alike;
        queue->length--;
    }
    lp_table_clear(&queues);
}

static int64_t growth_of(const LpTable *sites, const Site *site, bool by_calls)
{
    const Site *old = site->partner == LP_NONE ? &(Site){0} : site_at(sites, site->partner);
    return by_calls ? (int64_t)site->calls - (int64_t)old->calls
                    : (int64_t)site->cost - (int64_t)old->cost;
}

/* Returns the line of another site that could equally be the added one, or 0. Two calls in one loop
 * have the same count, and can be told apart only if their costs differ. */
static uint32_t rival_line(const LpTable *sites, const Site *added)
{
    LP_EACH (const Site, site, sites) {
        if (site->key.side != LP_NEW || site->partner == LP_NONE || site->calls != added->calls ||
            site->caller != added->caller || site->key.place.file != added->key.place.file ||
            site->line == added->line)
            continue;
        const Site *old = site_at(sites, site->partner);
        if (old->calls == site->calls && (site->cost == added->cost || old->cost != site->cost))
            return site->key.place.line;
    }
    return 0;
}

LpGrownSite lp_take_grown_site(LpTable *sites, bool by_calls)
{
    rank_by_line(sites);
    uint32_t *order = lp_largest_first(sites, offsetof(Site, cost));
    for (size_t i = 0; i < LP_LENGTH(likenesses); i++)
        pair(sites, order, likenesses[i]);
    lp_free(order);

    const Site *best = NULL;
    LP_EACH (const Site, site, sites)
        if (site->key.side == LP_NEW &&
            (!best || growth_of(sites, site, by_calls) > growth_of(sites, best, by_calls)))
            best = site;
    LpGrownSite grown = {.caller = LP_NONE};
    if (best)
        grown =
            (LpGrownSite){best->caller, best->key.place,
                          best->partner == LP_NONE ? rival_line(sites, best) : 0, best->key.route};
    lp_table_clear(sites);
    return grown;
}
