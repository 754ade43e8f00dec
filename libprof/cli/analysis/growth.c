/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/analysis/growth.h"

#include "cli/analysis/call_tree.h"

static LpTable *new_site_tables(uint32_t count)
{
    LpTable *tables = lp_allocate(count, sizeof *tables);
    for (uint32_t i = 0; i < count; i++)
        tables[i] = lp_new_sites();
    return tables;
}

LpGrownSite *lp_grown_sites(const LpComparison *comparison, const bool *flagged,
                            const bool *by_calls)
{
    uint32_t count = comparison->texts.strings.count;
    LpTable *sites = new_site_tables(count);
    for (unsigned side = 0; side < LP_SIDES; side++) {
        const LpProfile *profile = comparison->profiles[side];
        LP_EACH (const LpArc, arc, &profile->arcs) {
            LpText name = comparison->names[side][arc->key.callee];
            if (flagged[name] && lp_profile_function(profile, arc->key.callee)->kind == LP_LIBRARY)
                lp_add_site(&sites[name], comparison, side, arc->key.caller, arc->key.place,
                            comparison->is_presented ? (uint32_t)arc->key.address : 0, arc->calls,
                            lp_profile_metric(profile, arc->inclusive));
        }
    }
    LpGrownSite *grown = lp_allocate(count, sizeof *grown);
    for (LpText name = 0; name < count; name++)
        grown[name] = flagged[name] ? lp_take_grown_site(&sites[name], by_calls[name])
                                    : (LpGrownSite){.caller = LP_NONE};
    lp_free(sites);
    return grown;
}

/* A call path by names alone, which both sides share. */
typedef struct {
    struct {
        uint32_t parent;
        LpText name;
    } key;
    uint64_t cost[LP_SIDES], calls[LP_SIDES];
    uint32_t context; /* one of the new side's */
    uint32_t step;    /* from 1 at the end of the path that grew most; 0 off that path */
} Path;

/* Returns each context's path. */
static uint32_t *add_paths(LpTable *paths, const LpComparison *comparison, unsigned side)
{
    const LpProfile *profile = comparison->profiles[side];
    uint32_t *path_of = lp_allocate(profile->contexts.count, sizeof *path_of);
    for (uint32_t i = 0; i < profile->contexts.count; i++) {
        const LpContext *context = lp_table_at(&profile->contexts, i);
        uint32_t parent = context->key.parent;
        Path wanted = {.key = {parent == LP_NONE ? LP_NONE : path_of[parent],
                               comparison->names[side][context->key.function]}};
        path_of[i] = lp_table_add(paths, &wanted.key);
        Path *path = lp_table_at(paths, path_of[i]);
        path->cost[side] += lp_profile_metric(profile, context->self);
        path->calls[side] += context->calls;
        if (side == LP_NEW)
            path->context = i;
    }
    return path_of;
}

static Path *most_grown(const LpTable *paths)
{
    Path *best = NULL;
    uint64_t most = 0;
    LP_EACH (Path, path, paths) {
        if (path->cost[LP_NEW] > path->cost[LP_OLD] + most) {
            most = path->cost[LP_NEW] - path->cost[LP_OLD];
            best = path;
        }
    }
    return best;
}

static void add_sites_on_path(LpTable *sites, const LpComparison *comparison, unsigned side,
                              const LpTable *paths, const uint32_t *path_of)
{
    const LpProfile *profile = comparison->profiles[side];
    uint64_t *inclusive = lp_inclusive_of_contexts(profile);
    for (uint32_t i = 0; i < profile->contexts.count; i++) {
        const LpContext *context = lp_table_at(&profile->contexts, i);
        const Path *path = lp_table_at(paths, path_of[i]);
        if (!path->step)
            continue;
        const LpContext *caller = lp_table_at(&profile->contexts, context->key.parent);
        lp_add_site(&sites[path->step - 1], comparison, side, caller->key.function,
                    context->key.place, 0, context->calls, inclusive[i]);
    }
    lp_free(inclusive);
}

LpGrownPath lp_grown_path(const LpComparison *comparison)
{
    const LpProfile *new = comparison->profiles[LP_NEW];
    LpTable paths = LP_TABLE_OF(Path);
    uint32_t *path_of[LP_SIDES];
    for (unsigned side = 0; side < LP_SIDES; side++)
        path_of[side] = add_paths(&paths, comparison, side);

    LpGrownPath grown = {.function = LP_NONE};
    Path *path = most_grown(&paths);
    if (path) {
        const LpContext *context = lp_table_at(&new->contexts, path->context);
        grown = (LpGrownPath){context->key.function,
                              {path->cost[LP_OLD], path->cost[LP_NEW]},
                              .calls = {path->calls[LP_OLD], path->calls[LP_NEW]}};
        for (; !lp_ends_path(new, context); path = lp_table_at(&paths, path->key.parent)) {
            path->step = ++grown.site_count;
            context = lp_table_at(&new->contexts, context->key.parent);
        }
    }
    LpTable *sites = new_site_tables(grown.site_count);
    for (unsigned side = 0; side < LP_SIDES; side++) {
        add_sites_on_path(sites, comparison, side, &paths, path_of[side]);
        lp_free(path_of[side]);
    }
    grown.sites = lp_allocate(grown.site_count, sizeof *grown.sites);
    for (uint32_t i = 0; i < grown.site_count; i++)
        grown.sites[i] = lp_take_grown_site(&sites[i], false);
    lp_free(sites);
    lp_table_clear(&paths);
    return grown;
}
