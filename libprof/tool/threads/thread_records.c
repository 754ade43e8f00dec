/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/threads/thread_records.h"

#include "common/base/sort.h"
#include "tool/os/clock.h"
#include "tool/os/files.h"
#include "tool/os/kernel.h"
#include "tool/support/lineage.h"

enum { LONGEST_NAME = 16 };

typedef struct {
    uint32_t key; /* the thread's number */
    LpThread thread;
} Record;

static LpTable records = LP_TABLE_OF(Record);

/* Unless the program has named it, a thread bears the name of Valgrind's executable. */
static LpText shown_name(const char *name)
{
    bool is_unnamed = !*name || (lp_length(name) == LONGEST_NAME - 1 &&
                                 lp_starts_with("libprof-" LP_PLATFORM, name));
    return lp_string("%s", is_unnamed ? lp_basename(VG_(args_the_exename)) : name);
}

static void update_record(const LpThreadState *thread, const char *name)
{
    const uint64_t *total = thread->engine.total.of;
    ((Record *)lp_table_get(&records, &thread->number))->thread = (LpThread){
        .key = {(uint32_t)lp_lineage()->id, thread->kernel_id, thread->number},
        .name = shown_name(name),
        .instructions = total[LP_INSTRUCTIONS],
        .library_calls = total[LP_LIBRARY_CALLS],
        .running_ns = lp_clock.is_counted ? total[LP_NS] - thread->kernel_ns - thread->lock_wait_ns
                                          : thread->running_ns,
        .kernel_ns = thread->kernel_ns,
        .lock_wait_ns = thread->lock_wait_ns,
    };
}

void lp_record_ending_thread(const LpThreadState *thread)
{
    HChar name[LONGEST_NAME + 1] = "";
    if (!lp_is_sandboxed())
        VG_(prctl)(VKI_PR_GET_NAME, (Addr)name, 0, 0, 0);
    if (thread->kernel_id)
        update_record(thread, name);
}

static void record_live_thread(const LpThreadState *thread)
{
    char *path = lp_format("/proc/self/task/%u/comm", thread->kernel_id);
    char *name = lp_read_start(path, LONGEST_NAME);
    if (*name)
        name[lp_length(name) - 1] = '\0';
    update_record(thread, name);
    lp_free(name);
    lp_free(path);
}

static bool was_created_earlier(const void *items, uint32_t left, uint32_t right)
{
    return ((const Record *)items)[left].key < ((const Record *)items)[right].key;
}

void lp_thread_records_export(LpExport *export)
{
    for (const LpThreadState *thread = lp_first_thread(); thread; thread = thread->next)
        if (thread->kernel_id)
            record_live_thread(thread);
    uint32_t *order = lp_sorted_order(records.records, records.count, was_created_earlier);
    for (uint32_t i = 0; i < records.count; i++) {
        const Record *record = lp_table_at(&records, order[i]);
        LpThread *thread = lp_table_get(&export->profile->threads, &record->thread.key);
        thread->name = lp_export_text(export, record->thread.name);
        thread->instructions += record->thread.instructions;
        thread->library_calls += record->thread.library_calls;
        thread->running_ns += record->thread.running_ns;
        thread->kernel_ns += record->thread.kernel_ns;
        thread->lock_wait_ns += record->thread.lock_wait_ns;
    }
    lp_free(order);
}

void lp_thread_records_zero(void)
{
    for (LpThreadState *thread = lp_first_thread(); thread; thread = thread->next) {
        thread->engine.total = (LpCost){0};
        thread->running_ns = thread->kernel_ns = thread->lock_wait_ns = 0;
    }
    lp_table_clear(&records);
}
