/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/observers/system_calls.h"

#include "collector/engine/export.h"
#include "collector/engine/stacks.h"
#include "collector/estimate/pricing.h"
#include "collector/kernel/subjects.h"
#include "common/base/escape.h"
#include "tool/os/files.h"

typedef struct {
    struct {
        LpNode *node;
        const LpSystemCallType *type;
        uint32_t error; /* 0 for success */
        uint32_t is_vdso;
    } key;
    LpUse without_subject;
    LpSubjects subjects;
} Tally;

static LpTable tallies = LP_TABLE_OF(Tally);

static void count(const LpSystemCall *call)
{
    if (!lp_running.mask)
        return;
    Tally wanted = {.key = {lp_running_node(), call->type, (uint32_t)call->error, call->is_vdso}};
    Tally *tally = lp_table_get(&tallies, &wanted.key);
    LpUse use = {1, lp_bytes_moved(call), lp_price_of_system_call(call)};
    if (call->subject)
        lp_subjects_add(&tally->subjects, call->subject, use);
    else
        lp_use_add(&tally->without_subject, use);
}

static LpText error_text(LpProfile *profile, uint32_t error)
{
    const char *name = lp_error_name(error);
    return error ? lp_intern(&profile->texts, name ? name : lp_decimal(error).text) : LP_UNKNOWN;
}

/* `calls` has every member of its key set, except the subject. */
static void export_use(LpProfile *profile, LpNamedSyscall calls, const char *subject, LpUse use)
{
    if (!use.count)
        return;
    calls.key.subject = subject ? lp_intern_escaped(&profile->texts, subject) : LP_UNKNOWN;
    LpNamedSyscall *record = lp_table_get(&profile->named_syscalls, &calls.key);
    record->count += use.count;
    record->bytes += use.bytes;
    record->estimated_ns += lp_divide_rounded(use.price, LP_PS_PER_NS);

    LpSyscalls unnamed = {.key = {calls.key.function, calls.key.error}};
    ((LpSyscalls *)lp_table_get(&profile->syscalls, &unnamed.key))->count += use.count;
}

static void export_tally(LpExport *export, const Tally *tally)
{
    LpProfile *profile = export->profile;
    LpNamedSyscall calls = {.key.is_vdso = tally->key.is_vdso};
    calls.key.context = lp_export_context(export, tally->key.node);
    calls.key.function = lp_export_function(export, tally->key.node->routine);
    calls.key.name = lp_intern(&profile->texts, tally->key.type->name);
    calls.key.error = error_text(profile, tally->key.error);

    /* Once the list has overflowed, a subject with a single use is listed only because it came
       last. So it is counted with the others. */
    const LpSubjects *subjects = &tally->subjects;
    for (uint32_t i = 0; i < subjects->count; i++) {
        const LpSubject *subject = &subjects->listed[i];
        bool is_chance = subjects->others.count && subject->use.count == 1;
        export_use(profile, calls, is_chance ? LP_OTHER_SUBJECTS : subject->name, subject->use);
    }
    export_use(profile, calls, LP_OTHER_SUBJECTS, subjects->others);
    export_use(profile, calls, NULL, tally->without_subject);
}

static void export_tallies(LpExport *export)
{
    LP_EACH (const Tally, tally, &tallies)
        export_tally(export, tally);
}

static void zero(void)
{
    LP_EACH (Tally, tally, &tallies)
        lp_subjects_free(&tally->subjects);
    lp_table_clear(&tallies);
}

void lp_observe_system_calls(void)
{
    static const LpObserver observer = {
        .end_system_call = count, .export = export_tallies, .zero = zero};
    lp_add_observer(&observer);
}
