/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/system_call_changes.h"

static bool have_names(const LpComparison *comparison)
{
    for (unsigned side = 0; side < LP_SIDES; side++)
        if (comparison->profiles[side]->syscalls.count &&
            !comparison->profiles[side]->named_syscalls.count)
            return false;
    return true;
}

static LpSystemCallKind kind_of_caller(const LpProfile *profile, uint32_t function)
{
    return lp_profile_function(profile, function)->kind == LP_LOADER ? LP_CALLS_OF_LOADER
                                                                     : LP_CALLS_OF_PROGRAM;
}

static LpSystemCallKind kind_of(const LpProfile *profile, const LpNamedSyscall *calls)
{
    if (calls->key.is_vdso)
        return LP_CALLS_OF_VDSO;
    if (lp_is_listed(lp_profile_text(profile, calls->key.name), "futex* sched_yield "))
        return LP_CALLS_OF_THREADS;
    return kind_of_caller(profile, calls->key.function);
}

static uint64_t *counts_of(LpTable *changes, LpComparison *comparison, const char *name,
                           LpSystemCallKind kind)
{
    LpSystemCallChange wanted = {.key = {lp_intern(&comparison->texts, name), kind}};
    return ((LpSystemCallChange *)lp_table_get(changes, &wanted.key))->count;
}

static void add_side(LpTable *changes, LpComparison *comparison, unsigned side)
{
    const LpProfile *profile = comparison->profiles[side];
    if (have_names(comparison)) {
        LP_EACH (const LpNamedSyscall, calls, &profile->named_syscalls)
            if (calls->count)
                counts_of(changes, comparison, lp_profile_text(profile, calls->key.name),
                          kind_of(profile, calls))[side] += calls->count;
    } else {
        LP_EACH (const LpSyscalls, calls, &profile->syscalls)
            counts_of(changes, comparison, "(all)",
                      kind_of_caller(profile, calls->key.function))[side] += calls->count;
    }
}

LpTable lp_list_system_call_changes(LpComparison *comparison)
{
    LpTable changes = LP_TABLE_OF(LpSystemCallChange);
    for (unsigned side = 0; side < LP_SIDES; side++)
        add_side(&changes, comparison, side);
    LP_EACH (LpSystemCallChange, change, &changes)
        lp_take_means(comparison, change->count);
    return changes;
}

uint64_t *lp_system_calls_of_contexts(const LpComparison *comparison, unsigned side)
{
    if (!have_names(comparison))
        return NULL;
    const LpProfile *profile = comparison->profiles[side];
    uint64_t *counts = lp_allocate(profile->contexts.count, sizeof *counts);
    LP_EACH (const LpNamedSyscall, calls, &profile->named_syscalls)
        if (kind_of(profile, calls) == LP_CALLS_OF_PROGRAM)
            counts[calls->key.context] += calls->count;
    return counts;
}
