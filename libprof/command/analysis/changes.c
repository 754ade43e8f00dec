/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/changes.h"

#include "command/analysis/figures.h"

static LpChange *change_of(LpTable *changes, LpChangeKind kind, LpText name)
{
    LpChange wanted = {.key = {kind, name}};
    return lp_table_get(changes, &wanted.key);
}

/* A call from a function into a part that the optimizer split from it is the same call. */
static void discount_split_parts(LpFigures *figures, const LpProfile *profile, const LpText *names)
{
    LP_EACH (const LpArc, arc, &profile->arcs) {
        uint32_t caller = arc->key.caller, callee = arc->key.callee;
        if (names[caller] != names[callee] || figures[callee].calls < arc->calls)
            continue;
        const char *from = lp_function_name(profile, caller),
                   *to = lp_function_name(profile, callee);
        if ((lp_contains(to, ".part.") && !lp_contains(from, ".part.")) ||
            (lp_contains(to, ".cold") && !lp_contains(from, ".cold")))
            figures[callee].calls -= arc->calls;
    }
}

/* Comes before the function's figures are added. */
static void name_change(LpChange *change, const LpComparison *comparison, unsigned side,
                        uint32_t function)
{
    const LpProfile *profile = comparison->profiles[side];
    const char *name = lp_function_name(profile, function);
    bool is_shared = (change->cost[side] || change->calls[side]) && !lp_equal(change->name, name);
    change->name = is_shared ? lp_text(&comparison->texts, change->key.name) : name;
    change->label_kind = lp_label_kind(lp_profile_function(profile, function));
}

static void add_side(LpTable *changes, const LpComparison *comparison, unsigned side, bool all)
{
    const LpProfile *profile = comparison->profiles[side];
    LpFigures *figures = lp_function_figures(profile);
    discount_split_parts(figures, profile, comparison->names[side]);
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        LpKind kind = lp_profile_function(profile, i)->kind;
        bool in_library = kind == LP_LIBRARY;
        LpChange *sums = changes->records;
        sums[LP_CHANGE_TOTAL].cost[side] += figures[i].self;
        if (!in_library)
            sums[kind == LP_LOADER ? LP_CHANGE_LOADER : LP_CHANGE_PROGRAM].cost[side] +=
                figures[i].self;
        if ((in_library || (all && kind == LP_PROGRAM)) && (figures[i].self || figures[i].calls)) {
            LpChange *change =
                change_of(changes, in_library ? LP_CHANGE_LIBRARY : LP_CHANGE_FUNCTION,
                          comparison->names[side][i]);
            name_change(change, comparison, side, i);
            change->cost[side] += figures[i].self;
            change->calls[side] += figures[i].calls;
        }
    }
    lp_free(figures);
}

/* The margin keeps a growth of exactly 0.7%, which no double can hold, within a limit of 0.7%. */
bool lp_is_past_limit(const uint64_t figure[LP_SIDES], double percent, uint64_t floor)
{
    if (percent < 0 || figure[LP_NEW] <= figure[LP_OLD])
        return false;
    uint64_t growth = figure[LP_NEW] - figure[LP_OLD];
    return growth >= floor && (double)growth * 100 > (double)figure[LP_OLD] * percent * (1 + 1e-14);
}

void lp_judge_changes(LpTable *changes, const LpComparison *comparison, const LpGate *gate)
{
    bool *failed = lp_allocate(comparison->texts.strings.count, sizeof *failed);
    bool *by_calls = lp_allocate(comparison->texts.strings.count, sizeof *by_calls);
    LP_EACH (LpChange, change, changes) {
        bool in_library = change->key.kind == LP_CHANGE_LIBRARY;
        if (in_library || change->key.kind == LP_CHANGE_TOTAL)
            change->cost_past_limit =
                lp_is_past_limit(change->cost, gate->percent, gate->cost_floor);
        if (!in_library)
            continue;
        change->calls_past_limit =
            lp_is_past_limit(change->calls, gate->percent, gate->calls_floor);
        failed[change->key.name] = change->cost_past_limit || change->calls_past_limit;
        by_calls[change->key.name] = change->calls_past_limit;
    }
    LpGrownSite *sites = lp_grown_sites(comparison, failed, by_calls);
    LP_EACH (LpChange, change, changes)
        change->site = change->key.kind == LP_CHANGE_LIBRARY ? sites[change->key.name]
                                                             : (LpGrownSite){.caller = LP_NONE};
    lp_free(sites);
    lp_free(by_calls);
    lp_free(failed);
}

LpTable lp_list_changes(LpComparison *comparison, bool with_program_functions)
{
    static const char *const sums[] = {"Entire program", "Dynamic loader", "Program code"};
    LpTable changes = LP_TABLE_OF(LpChange);
    for (LpChangeKind kind = 0; kind < LP_LENGTH(sums); kind++) {
        LpChange *sum = change_of(&changes, kind, lp_intern(&comparison->texts, sums[kind]));
        sum->name = sums[kind];
        sum->label_kind = LP_LABEL_FUNCTION;
    }
    for (unsigned side = 0; side < LP_SIDES; side++)
        add_side(&changes, comparison, side, with_program_functions);
    LP_EACH (LpChange, change, &changes) {
        lp_take_means(comparison, change->cost);
        lp_take_means(comparison, change->calls);
    }
    return changes;
}
