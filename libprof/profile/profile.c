/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile/profile.h"

void lp_profile_init(LpProfile *profile)
{
    *profile = (LpProfile){
        .functions = LP_TABLE_OF(LpFunction),
        .positions = LP_TABLE_OF(LpPosition),
        .arcs = LP_TABLE_OF(LpArc),
        .contexts = LP_TABLE_OF(LpContext),
        .buckets = LP_TABLE_OF(LpBucket),
        .syscalls = LP_TABLE_OF(LpSyscalls),
        .waits = LP_TABLE_OF(LpWait),
        .threads = LP_TABLE_OF(LpThread),
        .processes = LP_TABLE_OF(LpProcess),
        .warnings = LP_TABLE_OF(LpWarning),
        .stamps = LP_TABLE_OF(LpStamp),
        .instructions = LP_TABLE_OF(LpInstruction),
        .jumps = LP_TABLE_OF(LpJump),
        .call_sites = LP_TABLE_OF(LpCallSite),
        .thread_shares = LP_TABLE_OF(LpThreadShare),
    };
    lp_texts_init(&profile->texts);
}

void lp_profile_free(LpProfile *profile)
{
    LpTable *tables[] = {
        &profile->functions, &profile->positions,  &profile->arcs,          &profile->contexts,
        &profile->buckets,   &profile->syscalls,   &profile->waits,         &profile->threads,
        &profile->processes, &profile->warnings,   &profile->stamps,        &profile->instructions,
        &profile->jumps,     &profile->call_sites, &profile->thread_shares,
    };
    for (size_t i = 0; i < LP_LENGTH(tables); i++)
        lp_table_clear(tables[i]);
    lp_texts_free(&profile->texts);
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
