/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/line_calls.h"

#include "common/names/system_code.h"

static bool *find_system_files(const LpProfile *profile)
{
    bool *is_system = lp_allocate(profile->texts.strings.count, sizeof *is_system);
    for (LpText text = 0; text < profile->texts.strings.count; text++)
        is_system[text] = lp_is_system_path(lp_profile_text(profile, text));
    return is_system;
}

static bool calls_library(const LpProfile *profile, const LpArc *arc)
{
    return lp_profile_function(profile, arc->key.callee)->kind == LP_LIBRARY;
}

static void add_arc(LpTable *arcs, uint32_t caller, uint32_t callee, LpPlace place,
                    const LpArc *figures)
{
    LpArc wanted = {.key = {0, caller, callee, place}};
    LpArc *arc = lp_table_get(arcs, &wanted.key);
    arc->calls += figures->calls;
    lp_cost_add(&arc->inclusive, figures->inclusive);
}

static uint32_t real_caller(const LpTable *routes, const LpArc *arc)
{
    uint32_t caller = arc->key.caller;
    for (const LpRoute *route = lp_route(routes, arc->key.address); route;
         route = lp_route(routes, route->key.outer))
        caller = route->key.function;
    return caller;
}

static bool is_same_place(LpPlace left, LpPlace right)
{
    return left.file == right.file && left.line == right.line;
}

/* Adds an arc for each inlined call on the route of `arc`. If several of those calls are on one
   line, only the outermost gets an arc. */
static void add_inlined_arcs(LpTable *arcs, const LpProfile *profile, const LpTable *routes,
                             const LpArc *arc, const bool *is_system)
{
    uint32_t caller = real_caller(routes, arc), callee = arc->key.caller;
    for (const LpRoute *route = lp_route(routes, arc->key.address), *outer; route; route = outer) {
        outer = lp_route(routes, route->key.outer);
        LpPlace place = route->key.place;
        if (lp_profile_function(profile, callee)->is_inlined && place.line &&
            !is_system[place.file] && !is_same_place(place, arc->key.place) &&
            !(outer && is_same_place(place, outer->key.place)))
            add_arc(arcs, caller, callee, place, arc);
        callee = route->key.function;
    }
}

void lp_put_calls_on_lines(LpProfile *profile, LpFrames frames)
{
    bool *is_system = find_system_files(profile);
    bool folds = frames == LP_FOLD_SYSTEM_FRAMES;
    LpTable arcs = LP_TABLE_OF(LpArc);
    LP_EACH (const LpArc, arc, &profile->arcs)
        if (!folds || !calls_library(profile, arc) || is_system[arc->key.place.file])
            add_arc(&arcs, arc->key.caller, arc->key.callee, arc->key.place, arc);

    LpTable routes = lp_expand_inlined_frames(profile, LP_FOLD_SYSTEM_FRAMES, NULL);
    LP_EACH (const LpArc, arc, &profile->arcs) {
        if (!calls_library(profile, arc) || is_system[arc->key.place.file])
            continue;
        if (folds)
            add_arc(&arcs, real_caller(&routes, arc), arc->key.callee, arc->key.place, arc);
        add_inlined_arcs(&arcs, profile, &routes, arc, is_system);
    }
    lp_table_clear(&routes);
    lp_table_clear(&profile->arcs);
    profile->arcs = arcs;
    lp_free(is_system);
}
