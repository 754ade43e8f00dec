/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/lineup/system_calls.h"

static bool have_names(const LpLineup *lineup)
{
    for (unsigned index = 0; index < lineup->count; index++)
        if (lineup->profiles[index]->syscalls.count &&
            !lineup->profiles[index]->named_syscalls.count)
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

static uint64_t *counts_of(LpTable *rows, LpLineup *lineup, const char *name, LpSystemCallKind kind)
{
    LpSystemCallRow wanted = {.key = {lp_intern(&lineup->texts, name), kind}};
    return ((LpSystemCallRow *)lp_table_get(rows, &wanted.key))->of;
}

static void add_calls(LpTable *rows, LpLineup *lineup, unsigned index)
{
    const LpProfile *profile = lineup->profiles[index];
    if (have_names(lineup)) {
        LP_EACH (const LpNamedSyscall, calls, &profile->named_syscalls)
            if (calls->count)
                counts_of(rows, lineup, lp_profile_text(profile, calls->key.name),
                          kind_of(profile, calls))[index] += calls->count;
    } else {
        LP_EACH (const LpSyscalls, calls, &profile->syscalls)
            counts_of(rows, lineup, "(all)", kind_of_caller(profile, calls->key.function))[index] +=
                calls->count;
    }
}

LpTable lp_line_up_system_calls(LpLineup *lineup)
{
    LpTable rows = LP_TABLE_OF_ROWS(LpSystemCallRow, lineup);
    for (unsigned index = 0; index < lineup->count; index++)
        add_calls(&rows, lineup, index);
    return rows;
}

uint64_t *lp_system_calls_of_contexts(const LpLineup *lineup, unsigned index)
{
    if (!have_names(lineup))
        return NULL;
    const LpProfile *profile = lineup->profiles[index];
    uint64_t *counts = lp_allocate(profile->contexts.count, sizeof *counts);
    LP_EACH (const LpNamedSyscall, calls, &profile->named_syscalls)
        if (kind_of(profile, calls) == LP_CALLS_OF_PROGRAM)
            counts[calls->key.context] += calls->count;
    return counts;
}
