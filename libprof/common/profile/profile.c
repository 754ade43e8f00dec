/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/profile/profile.h"

#define EMPTY_TABLE(kind, Type, table) .table = LP_TABLE_OF(Type),
#define CLEAR_TABLE(kind, Type, table) lp_table_clear(&profile->table);

void lp_profile_init(LpProfile *profile)
{
    *profile = (LpProfile){LP_EACH_RECORD_KIND(EMPTY_TABLE)};
    lp_texts_init(&profile->texts);
}

void lp_profile_free(LpProfile *profile)
{
    LP_EACH_RECORD_KIND(CLEAR_TABLE)
    lp_texts_free(&profile->texts);
    lp_table_clear(&profile->recorded.contexts);
    lp_table_clear(&profile->recorded.named_syscalls);
    lp_table_clear(&profile->recorded.findings);
    lp_free(profile->recorded.shown_contexts);
    profile->recorded.shown_contexts = NULL;
}

LpProfile lp_as_recorded(const LpProfile *profile)
{
    LpProfile result = *profile;
    if (profile->recorded.shown_contexts) {
        result.contexts = profile->recorded.contexts;
        result.named_syscalls = profile->recorded.named_syscalls;
        result.findings = profile->recorded.findings;
        result.recorded = (LpRecordedTree){0};
    }
    return result;
}

uint32_t lp_shown_context(const LpProfile *profile, uint32_t recorded)
{
    const uint32_t *shown = profile->recorded.shown_contexts;
    return shown ? shown[recorded] : recorded;
}

void lp_profile_add_self(LpProfile *profile, uint32_t function, LpPlace place, uint64_t address,
                         LpCost cost)
{
    LpPosition wanted = {.key = {address, function, place}};
    LpPosition *position = lp_table_get(&profile->positions, &wanted.key);
    lp_cost_add(&position->self, cost);
    lp_cost_add(&lp_profile_function(profile, function)->self, cost);
}

LpCost lp_profile_total(const LpProfile *profile)
{
    LpCost total = {0};
    LP_EACH (const LpFunction, function, &profile->functions)
        lp_cost_add(&total, function->self);
    return total;
}

uint64_t lp_profile_estimated_ns(const LpProfile *profile)
{
    uint64_t total = 0;
    LP_EACH (const LpProcess, process, &profile->processes)
        total += process->estimated_ns;
    return total;
}
