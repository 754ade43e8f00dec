/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/blame.h"

#include "command/analysis/call_tree.h"
#include "command/analysis/lineup/lines.h"
#include "command/analysis/lineup/paths.h"
#include "common/base/list.h"
#include "common/profile/labels.h"
#include "common/profile/own_line.h"

static LpTable *new_site_tables(uint32_t count)
{
    LpTable *tables = lp_allocate(count, sizeof *tables);
    for (uint32_t i = 0; i < count; i++)
        tables[i] = LP_TABLE_OF(LpProfileLine);
    return tables;
}

LpGrownSite *lp_grown_sites(const LpLineup *comparison, const bool *flagged, const bool *by_calls)
{
    uint32_t count = comparison->texts.strings.count;
    LpTable *sites = new_site_tables(count);
    for (unsigned side = 0; side < LP_SIDES; side++) {
        const LpProfile *profile = comparison->profiles[side];
        LP_EACH (const LpArc, arc, &profile->arcs) {
            LpText name = comparison->names[side][arc->key.callee];
            uint32_t route = comparison->has_expanded_frames ? (uint32_t)arc->key.address : 0;
            if (flagged[name] && lp_profile_function(profile, arc->key.callee)->kind == LP_LIBRARY)
                lp_add_profile_line(&sites[name], comparison, side, arc->key.caller, arc->key.place,
                                    route, arc->calls, lp_profile_metric(profile, arc->inclusive));
        }
    }
    LpGrownSite *grown = lp_allocate(count, sizeof *grown);
    for (LpText name = 0; name < count; name++)
        grown[name] = flagged[name] ? lp_take_grown_site(comparison, &sites[name], by_calls[name])
                                    : (LpGrownSite){.caller = LP_NONE};
    lp_free(sites);
    return grown;
}

#define GROWTH(path, figure)                                                                       \
    lp_growth((uint64_t[]){(path)->of[LP_OLD].figure, (path)->of[LP_NEW].figure})

/* Returns the row whose self cost grew most, or LP_NONE. */
static uint32_t most_grown(const LpLinedPaths *paths)
{
    uint32_t best = LP_NONE;
    int64_t most = 0;
    for (uint32_t row = 0; row < paths->rows.count; row++) {
        int64_t growth = GROWTH(lp_path_row(paths, row), self);
        if (growth > most) {
            most = growth;
            best = row;
        }
    }
    return best;
}

/* For each of the listed rows, returns the site that grew most among the calls at the end of its
   path. No row may be a root. The caller frees the result. */
static LpGrownSite *sites_of_rows(const LpLinedPaths *paths, const uint32_t *rows, uint32_t count)
{
    const LpLineup *comparison = paths->lineup;
    LpTable *sites = new_site_tables(count);
    LpTable **sites_of_row = lp_allocate(paths->rows.count, sizeof(LpTable *));
    for (uint32_t i = 0; i < count; i++)
        sites_of_row[rows[i]] = &sites[i];
    for (unsigned side = 0; side < LP_SIDES; side++) {
        const LpTable *contexts = &comparison->profiles[side]->contexts;
        uint64_t weight = lp_lineup_weight(comparison, side);
        for (uint32_t i = 0; i < contexts->count; i++) {
            LpTable *table = sites_of_row[paths->row_of[side][i]];
            if (!table)
                continue;
            const LpContext *context = lp_table_at(contexts, i);
            const LpContext *caller = lp_table_at(contexts, context->key.parent);
            lp_add_profile_line(table, comparison, side, caller->key.function, context->key.place,
                                0, context->calls * weight, paths->inclusive[side][i]);
        }
    }
    LpGrownSite *grown = lp_allocate(count, sizeof *grown);
    for (uint32_t i = 0; i < count; i++)
        grown[i] = lp_take_grown_site(comparison, &sites[i], false);
    lp_free(sites_of_row);
    lp_free(sites);
    return grown;
}

/* NEW must have the path. */
static const LpContext *new_context(const LpLinedPaths *paths, uint32_t row)
{
    return lp_table_at(&paths->lineup->profiles[LP_NEW]->contexts,
                       lp_path_row(paths, row)->of[LP_NEW].context);
}

LpGrownPath lp_grown_path(const LpLineup *comparison)
{
    const LpProfile *new = comparison->profiles[LP_NEW];
    LpLinedPaths paths = lp_line_up_paths(comparison, NULL);
    LpGrownPath grown = {.function = LP_NONE};
    LpList steps = {0};
    uint32_t row = most_grown(&paths);
    if (row != LP_NONE) {
        const LpContext *context = new_context(&paths, row);
        const LpPathFigures *of = lp_path_row(&paths, row)->of;
        grown = (LpGrownPath){context->key.function,
                              {of[LP_OLD].self, of[LP_NEW].self},
                              .calls = {of[LP_OLD].calls, of[LP_NEW].calls}};
        for (; !lp_ends_path(new, context); row = lp_path_row(&paths, row)->key.parent) {
            lp_list_add(&steps, row);
            context = lp_table_at(&new->contexts, context->key.parent);
        }
    }
    grown.sites = sites_of_rows(&paths, steps.items, steps.count);
    grown.site_count = steps.count;
    lp_free(steps.items);
    lp_lined_paths_free(&paths);
    return grown;
}

/* Returns the child whose inclusive cost grew most, or LP_NONE if none grew by more than `least`.
 */
static uint32_t most_grown_child(const LpLinedPaths *paths, uint32_t parent, int64_t least)
{
    uint32_t best = LP_NONE;
    int64_t most = least > 0 ? least : 0;
    for (uint32_t row = parent == LP_NONE ? 0 : parent + 1; row < paths->rows.count; row++) {
        const LpPathRow *path = lp_path_row(paths, row);
        if (path->key.parent == parent && GROWTH(path, inclusive) > most) {
            most = GROWTH(path, inclusive);
            best = row;
        }
    }
    return best;
}

/* Whether the path is new, or its added calls, at their old cost, make up half of its growth. */
static bool grew_by_calls(const LpPathRow *path)
{
    const LpPathFigures *old = &path->of[LP_OLD];
    if (!old->is_present || !old->calls)
        return !old->is_present;
    double each = (double)old->inclusive / (double)old->calls;
    return 2 * each * (double)GROWTH(path, calls) >= (double)GROWTH(path, inclusive);
}

/* The C library's _start and the roots count as program code, but the user did not write them. */
static bool ends_in_users_code(const LpLinedPaths *paths, uint32_t row)
{
    const LpProfile *new = paths->lineup->profiles[LP_NEW];
    uint32_t function = new_context(paths, row)->key.function;
    return lp_path_row(paths, row)->key.parent != LP_NONE &&
           lp_profile_function(new, function)->kind == LP_PROGRAM &&
           !lp_is_system_function(new, function) &&
           !lp_equal(lp_function_name(new, function), "_start");
}

/* Returns the line whose self cost grew most in the function at the end of the path. */
static LpGrownSite grown_line(const LpLinedPaths *paths, uint32_t row)
{
    const LpLineup *comparison = paths->lineup;
    LpTable lines = LP_TABLE_OF(LpProfileLine);
    lp_add_lines_of_function(&lines, comparison, lp_path_row(paths, row)->key.name);
    LpGrownSite site = lp_take_grown_site(comparison, &lines, false);
    uint32_t function = new_context(paths, row)->key.function;
    return site.place.line
               ? site
               : (LpGrownSite){function,
                               .place = lp_function_start(comparison->profiles[LP_NEW], function)};
}

LpBlame lp_blame(const LpLineup *comparison, uint64_t *const figures[LP_SIDES])
{
    LpLinedPaths paths = lp_line_up_paths(comparison, figures);
    uint32_t last = LP_NONE, users_call = LP_NONE;
    bool by_calls = false;
    for (uint32_t row = most_grown_child(&paths, LP_NONE, 0); row != LP_NONE && !by_calls;) {
        const LpPathRow *path = lp_path_row(&paths, row);
        if (last != LP_NONE && ends_in_users_code(&paths, last))
            users_call = row;
        by_calls = users_call != LP_NONE && grew_by_calls(path);
        last = row;
        row = most_grown_child(&paths, row, GROWTH(path, self));
    }
    LpBlame blame = LP_NO_BLAME;
    if (users_call != LP_NONE && (by_calls || !ends_in_users_code(&paths, last))) {
        LpGrownSite *sites = sites_of_rows(&paths, &users_call, 1);
        blame = (LpBlame){*sites, new_context(&paths, users_call)->key.function};
        lp_free(sites);
    } else if (last != LP_NONE) {
        blame.site = grown_line(&paths, last);
    }
    lp_lined_paths_free(&paths);
    return blame;
}
