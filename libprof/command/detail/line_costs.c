/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/line_costs.h"

#include "command/analysis/job/work.h"
#include "command/arithmetic.h"
#include "common/profile/own_line.h"

/* The cost in system code that one line causes by calling one function. */
typedef struct {
    struct {
        LpPlace place;
        uint32_t callee;
    } key;
    uint64_t cost;
} CalleeCost;

/* Folding moves self cost between functions, but leaves their positions as they were. */
static void add_own_costs(LpTable *lines, const LpProfile *profile, const bool *functions)
{
    LpCost *self = lp_allocate(profile->functions.count, sizeof *self);
    LP_EACH (const LpPosition, position, &profile->positions)
        lp_cost_add(&self[position->key.function], position->self);
    LP_EACH (const LpPosition, position, &profile->positions) {
        if (!functions[position->key.function])
            continue;
        LpCost whole = self[position->key.function];
        LpLineCost *line = lp_table_get(lines, &position->key.place);
        line->own += lp_scaled_down(lp_work_of(profile, whole), position->self.of[LP_INSTRUCTIONS],
                                    whole.of[LP_INSTRUCTIONS]);
    }
    lp_free(self);
}

/* Returns the real function whose code makes this context's call, skipping any inlined callers. */
static uint32_t real_caller(const LpProfile *profile, const LpContext *context)
{
    do
        context = lp_table_at(&profile->contexts, context->key.parent);
    while (lp_profile_function(profile, context->key.function)->is_inlined);
    return context->key.function;
}

static void name_costliest_callees(LpTable *lines, const LpTable *calls)
{
    uint64_t *most = lp_allocate(lines->count, sizeof *most);
    LP_EACH (const CalleeCost, call, calls) {
        uint32_t index = lp_table_find(lines, &call->key.place);
        if (call->cost > most[index]) {
            most[index] = call->cost;
            ((LpLineCost *)lp_table_at(lines, index))->system_function = call->key.callee;
        }
    }
    lp_free(most);
}

static void add_called_costs(LpTable *lines, const LpProfile *profile, const bool *functions)
{
    bool *is_system = lp_allocate(profile->functions.count, sizeof *is_system);
    for (uint32_t i = 0; i < profile->functions.count; i++)
        is_system[i] = lp_is_system_function(profile, i);
    LpTable callee_costs = LP_TABLE_OF(CalleeCost);
    for (uint32_t i = 0; i < profile->contexts.count; i++) {
        const LpContext *context = lp_table_at(&profile->contexts, i);
        uint32_t function = context->key.function;
        if (!is_system[function] && lp_profile_function(profile, function)->kind != LP_LIBRARY)
            continue;
        LpOwnLine origin = lp_own_line(profile, i);
        const LpContext *call = lp_table_at(&profile->contexts, origin.context);
        if (origin.function == LP_NONE || !functions[real_caller(profile, call)])
            continue;
        uint64_t cost = lp_work_of(profile, context->self);
        LpLineCost *line = lp_table_get(lines, &origin.place);
        line->called += cost;
        if (is_system[function]) {
            line->system += cost;
            CalleeCost wanted = {.key = {origin.place, call->key.function}};
            ((CalleeCost *)lp_table_get(&callee_costs, &wanted.key))->cost += cost;
        }
    }
    name_costliest_callees(lines, &callee_costs);
    lp_table_clear(&callee_costs);
    lp_free(is_system);
}

LpTable lp_line_costs(const LpProfile *profile, const bool *functions)
{
    LpTable lines = LP_TABLE_OF(LpLineCost);
    if (profile->detail != LP_DETAIL_FUNCTION)
        add_own_costs(&lines, profile, functions);
    add_called_costs(&lines, profile, functions);
    return lines;
}
