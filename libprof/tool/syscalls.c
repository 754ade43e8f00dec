/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/syscalls.h"

#include "base/format.h"
#include "engine/stacks.h"
#include "tool/clock.h"
#include "tool/core_options.h"
#include "tool/cpu.h"
#include "tool/files.h"
#include "tool/guest_state.h"
#include "tool/kernel.h"
#include "tool/locks.h"
#include "tool/memory.h"
#include "tool/options.h"
#include "tool/process.h"
#include "tool/waits.h"
#include "tool/warnings.h"

typedef struct {
    struct {
        LpRoutine *routine;
        UWord error; /* 0 for success */
    } key;
    uint64_t count;
} Tally;

static LpTable tallies = LP_TABLE_OF(Tally);

/* No thread that is found awake can have been so before this moment. */
static uint64_t last_look, last_return;

static void tally(UWord error)
{
    Tally wanted = {.key = {lp_running_node()->routine, error}};
    if (lp_running.mask)
        ((Tally *)lp_table_get(&tallies, &wanted.key))->count++;
}

void lp_syscall_charge(LpThreadState *thread, uint64_t now)
{
    LpSyscall *call = &thread->syscall;
    if (call->is_ours)
        return;
    uint64_t ns = lp_time_since(&thread->mark, call->woke ? call->woke : now);
    if (!lp_running.mask)
        return;
    lp_running_node()->routine->kernel_ns += ns;
    if (lp_running.timed)
        lp_charge(lp_running.counter, ns, true);
    *(lp_waits_add(call, ns) ? &thread->lock_wait_ns : &thread->kernel_ns) += ns;
}

/* The delay itself is overhead, but whoever waits for the delayed thread really waits longer. */
static void note_delay(uint64_t ns)
{
    enum { NOTICEABLE_NS = 50000000 };
    static uint64_t total;
    if (total < NOTICEABLE_NS && (total += ns) >= NOTICEABLE_NS && !lp_schedules_fairly())
        lp_warn(lp_string("A busy thread kept others from running, which lengthens the waits "
                          "between them. To let them take turns, use --fair-sched=yes."));
}

static void end_call(LpThreadState *thread)
{
    uint64_t now = lp_clock_now();
    if (lp_running.timed && thread->syscall.woke && now > thread->syscall.woke)
        note_delay((now - thread->syscall.woke) & lp_running.mask);
    lp_syscall_charge(thread, now);
    thread->syscall.active = false;
}

void lp_syscall_abandon(LpThreadState *thread)
{
    if (thread->syscall.active)
        end_call(thread);
}

void lp_syscall_end_with_thread(LpThreadState *thread)
{
    if (thread->syscall.active)
        tally(0);
    lp_syscall_abandon(thread);
}

static uint64_t later(uint64_t left, uint64_t right)
{
    return left > right ? left : right;
}

/* Those that hold the big lock or are known to want it. */
static uint32_t threads_awake(void)
{
    uint32_t count = 0;
    for (const LpThreadState *thread = lp_first_thread; thread; thread = thread->next)
        count += !thread->syscall.active || thread->syscall.woke;
    return count;
}

/* The core puts the call's number in the result register, and the result there before it asks for
   the lock again. So a change in that register shows that the kernel is done. A result that equals
   the number changes nothing, and the thread's sleep is watched for that case. */
void lp_syscalls_look_for_wakers(uint64_t now)
{
    enum { PAUSE_PER_THREAD_NS = 2000 };
    static uint64_t next_look;
    if (now < next_look)
        return;
    uint64_t since = lp_wakeup_between(later(last_look, last_return), now);
    uint32_t contenders = threads_awake() + 1;
    last_look = next_look = now;
    for (LpThreadState *thread = lp_first_thread; thread; thread = thread->next) {
        LpSyscall *call = &thread->syscall;
        next_look += PAUSE_PER_THREAD_NS;
        if (!call->active || call->woke)
            continue;
        if (lp_guest_register(thread->id, lp_cpu_result_offset()) != call->number)
            call->woke = later(since, thread->mark);
        else if (lp_sleep_watch_look(&call->watch, now, contenders))
            lp_sleep_watch_sample(&call->watch, now, lp_kernel_cpu_time(thread->kernel_id));
    }
}

/* The lock can have lain free before some thread came back from the kernel, and after the last look
   if all are asleep. */
static uint64_t estimate_wakeup(const LpThreadState *thread)
{
    uint64_t now = lp_clock_now(), held_from = later(last_return, thread->mark);
    bool still_held = threads_awake() && now < last_look + LP_LONGEST_TURN_NS;
    return now -
           lp_sleep_watch_delay(&thread->syscall.watch, held_from, still_held ? now : last_look);
}

static void before_syscall(ThreadId tid, UInt number, UWord *arguments, UInt count)
{
    LpThreadState *thread = lp_threads_enter(tid);
    lp_syscall_abandon(thread);
    LpSyscall call = {.active = true, .number = number, .wait = LP_NONE};
    for (UInt i = 0; i < count && i < LP_LENGTH(call.arguments); i++)
        call.arguments[i] = arguments[i];
    lp_memory_before_syscall(&call);
    lp_locks_before_syscall(number, call.arguments);
    lp_process_before_syscall(&call);
    lp_waits_before_syscall(&call);
    lp_thread_add_overhead(thread, lp_clock_now());
    lp_sleep_watch_start(&call.watch, thread->mark);
    thread->syscall = call;
}

static void after_syscall(ThreadId tid, UInt number, UWord *arguments, UInt count, SysRes result)
{
    (void)arguments, (void)count;
    lp_guest_memory_may_have_changed();
    LpThreadState *thread = lp_threads_enter(tid);
    LpSyscall *call = &thread->syscall;
    if (!call->active)
        return;

    bool others_ran = last_look > thread->mark;
    if (!others_ran) {
        call->woke = 0;
    } else if (!sr_isError(result) && sr_Res(result) == number) {
        call->woke = estimate_wakeup(thread);
    }
    end_call(thread);
    tally(sr_isError(result) ? sr_Err(result) : 0);
    last_return = thread->mark;
    lp_waits_after_syscall(call);
    lp_process_after_syscall(call, result);
}

void lp_syscalls_register(void)
{
    VG_(needs_syscall_wrapper)(before_syscall, after_syscall);
}

void lp_syscalls_export(LpExport *export)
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

void lp_syscalls_zero(void)
{
    lp_table_clear(&tallies);
}
