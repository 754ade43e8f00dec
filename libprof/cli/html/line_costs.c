/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/html/line_costs.h"

#include "cli/arithmetic.h"
#include "profile/own_line.h"

/* Folding moves self cost between functions, but leaves their positions as they were. */
static void add_own_costs(LpTable *lines, const LpProfile *profile)
{
    LpCost *self = lp_allocate(profile->functions.count, sizeof *self);
    LP_EACH (const LpPosition, position, &profile->positions)
        lp_cost_add(&self[position->key.function], position->self);
    LP_EACH (const LpPosition, position, &profile->positions) {
        LpCost whole = self[position->key.function];
        LpLineCost *line = lp_table_get(lines, &position->key.place);
        line->own += lp_part_of(lp_profile_metric(profile, whole),
                                position->self.of[LP_INSTRUCTIONS], whole.of[LP_INSTRUCTIONS]);
    }
    lp_free(self);
}

static void add_called_costs(LpTable *lines, const LpProfile *profile)
{
    bool *is_called = lp_allocate(profile->functions.count, sizeof *is_called);
    for (uint32_t i = 0; i < profile->functions.count; i++)
        is_called[i] = lp_profile_function(profile, i)->kind == LP_LIBRARY ||
                       lp_is_system_function(profile, i);
    for (uint32_t i = 0; i < profile->contexts.count; i++) {
        const LpContext *context = lp_table_at(&profile->contexts, i);
        if (!is_called[context->key.function])
            continue;
        LpPlace place = lp_own_line(profile, i).place;
        LpLineCost *line = lp_table_get(lines, &place);
        line->called += lp_profile_metric(profile, context->self);
    }
    lp_free(is_called);
}

LpTable lp_line_costs(const LpProfile *profile)
{
    LpTable lines = LP_TABLE_OF(LpLineCost);
    add_own_costs(&lines, profile);
    add_called_costs(&lines, profile);
    return lines;
}
