/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/threads.h"

#include "base/sort.h"
#include "engine/flow.h"
#include "engine/stacks.h"
#include "tool/clock.h"
#include "tool/counters.h"
#include "tool/files.h"
#include "tool/guest_state.h"
#include "tool/memory.h"
#include "tool/options.h"
#include "tool/probes.h"
#include "tool/process.h"
#include "tool/sandbox.h"
#include "tool/syscalls.h"
#include "tool/warnings.h"

enum { LONGEST_NAME = 16 };

LpThreadState *lp_first_thread;

static LpThreadState **by_id;
static LpThreadState *in_client_code; /* the one thread that runs the program's code, or NULL */
static uint32_t threads_created, process_id;
static enum { AS_THE_OPTIONS_SAY, ON, OFF } new_threads_collect;

/* What the profile says of each thread of this part, living or ended. */
typedef struct {
    uint32_t key; /* the thread's number */
    LpThread thread;
} Record;

static LpTable records = LP_TABLE_OF(Record);

static void leave_client_code(void)
{
    LpThreadState *thread = in_client_code;
    if (!thread)
        return;
    lp_charge_to_now(lp_guest_counter(thread->id));
    uint64_t now = lp_running.timed ? lp_stopwatch.mark : lp_clock_now();
    thread->running_ns += lp_time_since(&thread->mark, now) & lp_running.mask;
    in_client_code = NULL;
}

LpThreadState *lp_threads_enter(ThreadId tid)
{
    /* After a fatal fault the other threads end before the core says that this one has stopped. */
    LpThreadState *thread = by_id[tid];
    if (thread != in_client_code)
        leave_client_code();
    lp_strand_run(&thread->strand);
    if (thread->has_pending_signal && !in_client_code) {
        thread->has_pending_signal = false;
        lp_flow_enter_signal(VG_(get_SP)(tid), VG_(get_IP)(tid), thread->interrupted_at);
    }
    return thread;
}

void lp_thread_add_overhead(LpThreadState *thread, uint64_t until)
{
    lp_stopwatch.overhead_ns += lp_time_since(&thread->mark, until) & lp_running.mask;
}

static void start_client_code(ThreadId tid, ULong blocks)
{
    (void)blocks;
    LpThreadState *thread = lp_threads_enter(tid);
    lp_syscall_abandon(thread);
    lp_running.counter = lp_guest_counter(tid);
    in_client_code = thread;
    lp_thread_add_overhead(thread, lp_clock_now());
    lp_stopwatch.mark = thread->mark;
    lp_stopwatch.debt = 0;
}

static void stop_client_code(ThreadId tid, ULong blocks)
{
    (void)blocks;
    leave_client_code();
    if (lp_first_thread->next)
        lp_syscalls_look_for_wakers(by_id[tid]->mark);
}

/* The core has yet to point the registers at the handler, so its frame waits for the next entry. */
static void before_signal(ThreadId tid, Int signal, Bool on_other_stack)
{
    (void)signal, (void)on_other_stack;
    LpThreadState *thread = lp_threads_enter(tid);
    leave_client_code();
    lp_syscall_abandon(thread);
    thread->has_pending_signal = true;
    thread->interrupted_at = VG_(get_IP)(tid);
}

static void after_signal(ThreadId tid, Int signal)
{
    (void)signal;
    lp_syscall_abandon(lp_threads_enter(tid));
    lp_flow_leave_signal(VG_(get_SP)(tid), VG_(get_IP)(tid));
}

/* Unless the program has named it, a thread bears the name of Valgrind's executable. */
static LpText shown_name(const char *name)
{
    bool is_unnamed = !*name || lp_is_listed(name, "libprof-amd64-* libprof-x86-* ");
    return lp_string("%s", is_unnamed ? lp_basename(VG_(args_the_exename)) : name);
}

static void update_record(const LpThreadState *thread, const char *name)
{
    const LpCost *total = &thread->strand.total;
    ((Record *)lp_table_get(&records, &thread->number))->thread = (LpThread){
        .key = {process_id, thread->kernel_id, thread->number},
        .name = shown_name(name),
        .instructions = total->instructions,
        .library_calls = total->library_calls,
        .running_ns = lp_running.timed ? total->ns - thread->kernel_ns - thread->lock_wait_ns
                                       : thread->running_ns,
        .kernel_ns = thread->kernel_ns,
        .lock_wait_ns = thread->lock_wait_ns,
    };
}

/* Collection is a thread's own, so work that a counted function hands to a new one is left out. */
static void inherit_collection(LpStrand *strand, bool is_first)
{
    bool maker_collects = is_first ? lp_options.was_collecting : lp_running.mask != 0;
    if (!maker_collects || strand->collecting)
        return;
    if (lp_options.inherit_collection)
        strand->collecting = strand->ignores_toggles = true;
    else
        lp_warn(lp_string("%s started by counted code, but did not start counting. To count "
                          "such work, use --inherit-collection=yes.",
                          is_first ? "This program was" : "A thread was"));
}

static void create_thread(ThreadId parent, ThreadId tid)
{
    if (!by_id)
        by_id = lp_allocate(VG_N_THREADS, sizeof *by_id);
    if (parent != VG_INVALID_THREADID)
        lp_threads_enter(parent);
    LpThreadState *thread = by_id[tid] = lp_allocate(1, sizeof *thread), **end = &lp_first_thread;
    while (*end)
        end = &(*end)->next;
    *end = thread;
    thread->id = tid;
    thread->number = ++threads_created;
    thread->mark = parent == VG_INVALID_THREADID ? 0 : lp_clock_now();
    lp_strand_create(&thread->strand, new_threads_collect == AS_THE_OPTIONS_SAY
                                          ? lp_options.collect_at_start
                                          : new_threads_collect == ON);
    inherit_collection(&thread->strand, parent == VG_INVALID_THREADID);
    lp_counters_add_thread(&thread->strand, thread->number);
}

static void start_thread(ThreadId tid)
{
    LpThreadState *thread = lp_threads_enter(tid);
    thread->kernel_id = (uint32_t)VG_(gettid)();
    if (thread->number > 1) {
        lp_memory_note_stack(tid);
        lp_flow_start_thread(VG_(get_SP)(tid), VG_(get_IP)(tid));
        return;
    }
    process_id = thread->kernel_id;
    lp_process_start(tid);
}

static void remove_thread(LpThreadState *thread)
{
    LpThreadState **link = &lp_first_thread;
    while (*link != thread)
        link = &(*link)->next;
    *link = thread->next;
    by_id[thread->id] = NULL;
    lp_free(thread);
}

static void end_thread(ThreadId tid)
{
    LpThreadState *thread = lp_threads_enter(tid);
    leave_client_code();
    lp_syscall_end_with_thread(thread);
    lp_thread_add_overhead(thread, lp_clock_now());
    lp_strand_destroy(&thread->strand);
    if (thread->kernel_id) {
        HChar name[LONGEST_NAME + 1] = "";
        if (!lp_is_sandboxed())
            VG_(prctl)(VKI_PR_GET_NAME, (Addr)name, 0, 0, 0);
        update_record(thread, name);
    }
    remove_thread(thread);
}

void lp_threads_register(void)
{
    VG_(track_pre_thread_ll_create)(create_thread);
    VG_(track_pre_thread_first_insn)(start_thread);
    VG_(track_pre_thread_ll_exit)(end_thread);
    VG_(track_start_client_code)(start_client_code);
    VG_(track_stop_client_code)(stop_client_code);
    VG_(track_pre_deliver_signal)(before_signal);
    VG_(track_post_deliver_signal)(after_signal);
}

uint64_t lp_threads_settle(void)
{
    LpStrand *running = lp_running.strand;
    uint64_t now = lp_clock_now();
    for (LpThreadState *thread = lp_first_thread; thread; thread = thread->next) {
        lp_strand_run(&thread->strand);
        if (thread == in_client_code) { /* stopped at one of gdb's breakpoints */
            lp_charge_to_now(lp_guest_counter(thread->id));
            continue;
        }
        if (thread->syscall.active)
            lp_syscall_charge(thread, now);
        lp_thread_add_overhead(thread, now);
    }
    if (running)
        lp_strand_run(running);
    lp_stacks_settle();
    return now;
}

void lp_threads_set_collection(bool on)
{
    lp_threads_settle();
    new_threads_collect = on ? ON : OFF;
    for (LpThreadState *thread = lp_first_thread; thread; thread = thread->next)
        thread->strand.collecting =
            on != (thread->strand.stack->toggled && !thread->strand.ignores_toggles);
    lp_running.stopped &= !on;
    if (lp_running.strand)
        lp_update_collection();
}

void lp_threads_keep_only(ThreadId tid)
{
    for (LpThreadState *thread = lp_first_thread, *next; thread; thread = next) {
        next = thread->next;
        if (thread->id != tid) {
            lp_strand_destroy(&thread->strand);
            remove_thread(thread);
        }
    }
    LpThreadState *thread = lp_threads_enter(tid);
    thread->kernel_id = process_id = (uint32_t)VG_(getpid)();
}

void lp_threads_refresh(void)
{
    for (const LpThreadState *thread = lp_first_thread; thread; thread = thread->next) {
        if (!thread->kernel_id)
            continue;
        char *path = lp_format("/proc/self/task/%u/comm", thread->kernel_id);
        char *name = lp_read_start(path, LONGEST_NAME);
        if (*name)
            name[lp_length(name) - 1] = '\0';
        update_record(thread, name);
        lp_free(name);
        lp_free(path);
    }
}

static bool was_created_earlier(const void *items, uint32_t left, uint32_t right)
{
    return ((const Record *)items)[left].key < ((const Record *)items)[right].key;
}

void lp_threads_export(LpExport *export)
{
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

void lp_threads_zero(void)
{
    for (LpThreadState *thread = lp_first_thread; thread; thread = thread->next) {
        thread->strand.total = (LpCost){0};
        thread->running_ns = thread->kernel_ns = thread->lock_wait_ns = 0;
        thread->syscall.wait = LP_NONE;
        thread->syscall.waited = 0;
    }
    lp_table_clear(&records);
}
