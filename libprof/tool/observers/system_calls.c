/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/observers/system_calls.h"

#include "engine/export.h"
#include "engine/stacks.h"
#include "tool/os/files.h"

typedef struct {
    struct {
        LpRoutine *routine;
        UWord error; /* 0 for success */
    } key;
    uint64_t count;
} Tally;

static LpTable tallies = LP_TABLE_OF(Tally);

static void count(const LpSystemCall *call)
{
    Tally wanted = {.key = {lp_running_node()->routine, call->error}};
    if (lp_running.mask)
        ((Tally *)lp_table_get(&tallies, &wanted.key))->count++;
}

static void export_tallies(LpExport *export)
{
    LpProfile *profile = export->profile;
    LP_EACH (Tally, tally, &tallies) {
        LpSyscalls wanted = {.key = {lp_export_function(export, tally->key.routine), LP_UNKNOWN}};
        const char *name = lp_error_name(tally->key.error);
        if (tally->key.error)
            wanted.key.error =
                lp_intern(&profile->texts, name ? name : lp_decimal(tally->key.error).text);
        ((LpSyscalls *)lp_table_get(&profile->syscalls, &wanted.key))->count += tally->count;
    }
}

static void zero(void)
{
    lp_table_clear(&tallies);
}

void lp_observe_system_calls(void)
{
    static const LpObserver observer = {
        .end_system_call = count, .export = export_tallies, .zero = zero};
    lp_add_observer(&observer);
}
