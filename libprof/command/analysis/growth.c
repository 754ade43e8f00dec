/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/growth.h"

#include "command/analysis/call_tree.h"
#include "common/profile/labels.h"
#include "common/profile/own_line.h"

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
    uint64_t cost[LP_SIDES], inclusive[LP_SIDES], calls[LP_SIDES];
    bool is_old;      /* the old side has it */
    uint32_t context; /* one of the new side's */
    uint32_t step;    /* from 1 at the end of the path that grew most; 0 off that path */
} Path;

typedef struct {
    const LpComparison *comparison;
    LpTable table;                 /* of Path, parents first */
    uint32_t *of[LP_SIDES];        /* each context's path */
    uint64_t *inclusive[LP_SIDES]; /* each context's cost with all that lies under it */
} Paths;

static Path *path_at(const Paths *paths, uint32_t index)
{
    return lp_table_at(&paths->table, index);
}

/* Each side is multiplied by the other's runs, which gives both the same weight without rounding.
 */
static void add_paths(Paths *paths, unsigned side, const uint64_t *figures)
{
    const LpProfile *profile = paths->comparison->profiles[side];
    uint64_t weight = paths->comparison->runs[!side];
    uint32_t *path_of = paths->of[side] = lp_allocate(profile->contexts.count, sizeof *path_of);
    uint64_t *inclusive = paths->inclusive[side] =
        lp_allocate(profile->contexts.count, sizeof *inclusive);
    for (uint32_t i = 0; i < profile->contexts.count; i++) {
        const LpContext *context = lp_table_at(&profile->contexts, i);
        uint32_t parent = context->key.parent;
        Path wanted = {.key = {parent == LP_NONE ? LP_NONE : path_of[parent],
                               paths->comparison->names[side][context->key.function]}};
        path_of[i] = lp_table_add(&paths->table, &wanted.key);
        inclusive[i] = weight * (figures ? figures[i] : lp_profile_metric(profile, context->self));
        Path *path = path_at(paths, path_of[i]);
        path->cost[side] += inclusive[i];
        path->calls[side] += weight * context->calls;
        path->is_old |= side == LP_OLD;
        if (side == LP_NEW)
            path->context = i;
    }
    for (uint32_t i = profile->contexts.count; i--;) {
        const LpContext *context = lp_table_at(&profile->contexts, i);
        path_at(paths, path_of[i])->inclusive[side] += inclusive[i];
        if (context->key.parent != LP_NONE)
            inclusive[context->key.parent] += inclusive[i];
    }
}

static Paths pair_paths(const LpComparison *comparison, uint64_t *const figures[LP_SIDES])
{
    Paths paths = {comparison, .table = LP_TABLE_OF(Path)};
    for (unsigned side = 0; side < LP_SIDES; side++)
        add_paths(&paths, side, figures ? figures[side] : NULL);
    return paths;
}

static void free_paths(Paths *paths)
{
    for (unsigned side = 0; side < LP_SIDES; side++) {
        lp_free(paths->of[side]);
        lp_free(paths->inclusive[side]);
    }
    lp_table_clear(&paths->table);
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

/* Returns the site that grew most for each of the paths that have a step. The caller frees it. */
static LpGrownSite *sites_of_steps(const Paths *paths, uint32_t steps)
{
    const LpComparison *comparison = paths->comparison;
    LpTable *sites = new_site_tables(steps);
    for (unsigned side = 0; side < LP_SIDES; side++) {
        const LpTable *contexts = &comparison->profiles[side]->contexts;
        for (uint32_t i = 0; i < contexts->count; i++) {
            const LpContext *context = lp_table_at(contexts, i);
            uint32_t step = path_at(paths, paths->of[side][i])->step;
            if (!step)
                continue;
            const LpContext *caller = lp_table_at(contexts, context->key.parent);
            lp_add_site(&sites[step - 1], comparison, side, caller->key.function,
                        context->key.place, 0, context->calls * comparison->runs[!side],
                        paths->inclusive[side][i]);
        }
    }
    LpGrownSite *grown = lp_allocate(steps, sizeof *grown);
    for (uint32_t i = 0; i < steps; i++)
        grown[i] = lp_take_grown_site(&sites[i], false);
    lp_free(sites);
    return grown;
}

LpGrownPath lp_grown_path(const LpComparison *comparison)
{
    const LpProfile *new = comparison->profiles[LP_NEW];
    Paths paths = pair_paths(comparison, NULL);
    LpGrownPath grown = {.function = LP_NONE};
    Path *path = most_grown(&paths.table);
    if (path) {
        const LpContext *context = lp_table_at(&new->contexts, path->context);
        grown = (LpGrownPath){context->key.function,
                              {path->cost[LP_OLD], path->cost[LP_NEW]},
                              .calls = {path->calls[LP_OLD], path->calls[LP_NEW]}};
        for (; !lp_ends_path(new, context); path = path_at(&paths, path->key.parent)) {
            path->step = ++grown.site_count;
            context = lp_table_at(&new->contexts, context->key.parent);
        }
    }
    grown.sites = sites_of_steps(&paths, grown.site_count);
    free_paths(&paths);
    return grown;
}

/* The child that grew most, or NULL if none grew by more than `least`. */
static Path *most_grown_child(const Paths *paths, uint32_t parent, int64_t least)
{
    Path *best = NULL;
    for (uint32_t i = parent == LP_NONE ? 0 : parent + 1; i < paths->table.count; i++) {
        Path *path = path_at(paths, i);
        if (path->key.parent == parent && lp_growth(path->inclusive) > (least > 0 ? least : 0)) {
            least = lp_growth(path->inclusive);
            best = path;
        }
    }
    return best;
}

/* Whether the added calls, at their old cost, make up half of the growth. */
static bool grew_by_calls(const Path *path)
{
    if (!path->is_old || !path->calls[LP_OLD])
        return !path->is_old;
    double each = (double)path->inclusive[LP_OLD] / (double)path->calls[LP_OLD];
    return 2 * each * (double)lp_growth(path->calls) >= (double)lp_growth(path->inclusive);
}

/* For a path that the new side has. */
static uint32_t function_of(const Paths *paths, const Path *path)
{
    const LpTable *contexts = &paths->comparison->profiles[LP_NEW]->contexts;
    return ((const LpContext *)lp_table_at(contexts, path->context))->key.function;
}

/* The C library's _start and the roots are program code too, but no one's own. */
static bool is_users(const Paths *paths, const Path *path)
{
    const LpProfile *new = paths->comparison->profiles[LP_NEW];
    uint32_t function = function_of(paths, path);
    return path->key.parent != LP_NONE && lp_profile_function(new, function)->kind == LP_PROGRAM &&
           !lp_is_system_function(new, function) &&
           !lp_equal(lp_function_name(new, function), "_start");
}

/* Without line detail, all of a function's cost is at its first line. */
static LpGrownSite grown_line(const Paths *paths, const Path *path)
{
    const LpComparison *comparison = paths->comparison;
    LpTable sites = lp_new_sites();
    for (unsigned side = 0; side < LP_SIDES; side++) {
        const LpProfile *profile = comparison->profiles[side];
        LP_EACH (const LpPosition, position, &profile->positions) {
            uint32_t function = (uint32_t)position->key.function;
            uint64_t cost = lp_profile_metric(profile, position->self) * comparison->runs[!side];
            if (comparison->names[side][function] == path->key.name)
                lp_add_site(&sites, comparison, side, function, position->key.place, 0, cost, cost);
        }
    }
    LpGrownSite site = lp_take_grown_site(&sites, false);
    uint32_t function = function_of(paths, path);
    return site.place.line
               ? site
               : (LpGrownSite){function,
                               .place = lp_function_start(comparison->profiles[LP_NEW], function)};
}

LpBlame lp_blame(const LpComparison *comparison, uint64_t *const figures[LP_SIDES])
{
    Paths paths = pair_paths(comparison, figures);
    Path *last = NULL, *users_call = NULL;
    bool by_calls = false;
    for (Path *path = most_grown_child(&paths, LP_NONE, 0); path && !by_calls;) {
        if (last && is_users(&paths, last))
            users_call = path;
        by_calls = users_call && grew_by_calls(path);
        last = path;
        path =
            most_grown_child(&paths, (uint32_t)(path - path_at(&paths, 0)), lp_growth(path->cost));
    }
    LpBlame blame = LP_NO_BLAME;
    if (users_call && (by_calls || !is_users(&paths, last))) {
        users_call->step = 1;
        LpGrownSite *sites = sites_of_steps(&paths, 1);
        blame = (LpBlame){*sites, function_of(&paths, users_call)};
        lp_free(sites);
    } else if (last) {
        blame.site = grown_line(&paths, last);
    }
    free_paths(&paths);
    return blame;
}
