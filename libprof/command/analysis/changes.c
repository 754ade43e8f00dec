/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/changes.h"

#include "command/analysis/lineup/functions.h"

static LpChange *change_of(LpTable *changes, LpChangeKind kind, LpText name)
{
    LpChange wanted = {.key = {kind, name}};
    return lp_table_get(changes, &wanted.key);
}

static void add_figures(LpChange *change, const LpFunctionRow *row, bool with_calls)
{
    for (unsigned side = 0; side < LP_SIDES; side++) {
        change->cost[side] += row->of[side].self;
        change->calls[side] += with_calls ? row->of[side].calls : 0;
    }
}

static void add_function(LpTable *changes, const LpFunctionRow *row, bool with_program_functions)
{
    LpKind kind = row->key.kind;
    LpChange *sums = changes->records;
    add_figures(&sums[LP_CHANGE_TOTAL], row, false);
    if (kind != LP_LIBRARY)
        add_figures(&sums[kind == LP_LOADER ? LP_CHANGE_LOADER : LP_CHANGE_PROGRAM], row, false);
    if (kind == LP_LIBRARY || (with_program_functions && kind == LP_PROGRAM)) {
        LpChange *change = change_of(
            changes, kind == LP_LIBRARY ? LP_CHANGE_LIBRARY : LP_CHANGE_FUNCTION, row->key.name);
        change->name = row->name;
        change->label_kind = row->label_kind;
        add_figures(change, row, true);
    }
}

/* A double cannot hold 0.7 exactly. The tiny margin lets a growth of exactly 0.7% pass a limit of
   0.7%. */
bool lp_is_past_limit(const uint64_t figure[LP_SIDES], double percent, uint64_t floor)
{
    if (percent < 0 || figure[LP_NEW] <= figure[LP_OLD])
        return false;
    uint64_t growth = figure[LP_NEW] - figure[LP_OLD];
    return growth >= floor && (double)growth * 100 > (double)figure[LP_OLD] * percent * (1 + 1e-14);
}

void lp_judge_changes(LpTable *changes, const LpLineup *comparison, const LpGate *gate)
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

LpTable lp_list_changes(LpLineup *comparison, bool with_program_functions)
{
    static const char *const sums[] = {"Entire program", "Dynamic loader", "Program code"};
    LpTable changes = LP_TABLE_OF(LpChange);
    for (LpChangeKind kind = 0; kind < LP_LENGTH(sums); kind++) {
        LpChange *sum = change_of(&changes, kind, lp_intern(&comparison->texts, sums[kind]));
        sum->name = sums[kind];
        sum->label_kind = LP_LABEL_FUNCTION;
    }
    LpTable rows = lp_line_up_functions(comparison);
    for (uint32_t i = 0; i < rows.count; i++)
        add_function(&changes, lp_table_at(&rows, i), with_program_functions);
    lp_table_clear(&rows);
    LP_EACH (LpChange, change, &changes) {
        for (unsigned side = 0; side < LP_SIDES; side++) {
            change->cost[side] = lp_mean_of_runs(comparison, side, change->cost[side]);
            change->calls[side] = lp_mean_of_runs(comparison, side, change->calls[side]);
        }
    }
    return changes;
}
