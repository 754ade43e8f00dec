/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/threads/kernel_time.h"

#include "collector/engine/stacks.h"
#include "tool/os/clock.h"
#include "tool/os/descriptors.h"
#include "tool/os/guest_state.h"
#include "tool/os/kernel.h"
#include "tool/support/core_options.h"
#include "tool/support/strings.h"
#include "tool/support/warnings.h"
#include "tool/threads/call_subjects.h"
#include "tool/threads/sleeps.h"

/* These times bound when a thread woke. A thread that is found awake now was still in the kernel at
   the last look, and also when another thread last returned from the kernel and found the big lock
   free. */
static uint64_t last_look, last_return;

void lp_charge_system_call(LpThreadState *thread, uint64_t now)
{
    LpTimeInKernel *kernel = &thread->kernel;
    if (kernel->is_overhead)
        return;
    uint64_t ns = lp_time_since(&thread->mark, kernel->woke ? kernel->woke : now);
    if (!lp_running.mask)
        return;
    lp_running_node()->routine->kernel_ns += ns;
    kernel->call.spent_ns += ns;
    if (lp_clock.is_counted)
        lp_add_cost(LP_NS, ns);
    for (unsigned i = 0; lp_observers[i]; i++)
        if (lp_observers[i]->spend_in_system_call)
            lp_observers[i]->spend_in_system_call(&kernel->call, lp_running_note(i), ns);
    *(kernel->call.waits_for_thread ? &thread->lock_wait_ns : &thread->kernel_ns) += ns;
}

/* The delay itself is overhead. But a thread that waits for the delayed one really does wait
   longer, so a long delay earns a warning. */
static void note_delay(uint64_t ns)
{
    enum { NOTICEABLE_NS = 50000000 };
    static uint64_t total;
    if (total < NOTICEABLE_NS && (total += ns) >= NOTICEABLE_NS && !lp_schedules_fairly())
        lp_warn(lp_string("A busy thread kept others from running, which lengthens the waits "
                          "between them. To let them take turns, use --fair-sched=yes."));
}

static void stop_timing(LpThreadState *thread, uint64_t now)
{
    if (lp_clock.is_counted && thread->kernel.woke && now > thread->kernel.woke)
        note_delay((now - thread->kernel.woke) & lp_running.mask);
    lp_charge_system_call(thread, now);
    thread->kernel.active = false;
}

void lp_abandon_system_call(LpThreadState *thread)
{
    if (!thread->kernel.active)
        return;
    thread->kernel.call.excused_ns = 0;
    stop_timing(thread, lp_clock_now());
}

static void count_system_call(LpThreadState *thread, uint64_t now)
{
    stop_timing(thread, now);
    for (unsigned i = 0; lp_observers[i]; i++)
        if (lp_observers[i]->end_system_call)
            lp_observers[i]->end_system_call(&thread->kernel.call);
    lp_descriptors_follow(&thread->kernel.call);
}

void lp_end_system_call_with_thread(LpThreadState *thread)
{
    if (!thread->kernel.active)
        return;
    thread->kernel.call.excused_ns = 0;
    count_system_call(thread, lp_clock_now());
}

static uint64_t later(uint64_t left, uint64_t right)
{
    return left > right ? left : right;
}

/* Counts the threads that hold the big lock, or are known to be waiting for it. */
static uint32_t threads_awake(void)
{
    uint32_t count = 0;
    for (const LpThreadState *thread = lp_first_thread(); thread; thread = thread->next)
        count += !thread->kernel.active || thread->kernel.woke;
    return count;
}

/* The core stores a call's result in the thread's register before it asks for the lock again. So a
   change in that register shows that the kernel is done. The result may equal the register's old
   value, so the thread's CPU time is watched too. */
void lp_look_for_woken_threads(uint64_t now)
{
    enum { PAUSE_PER_THREAD_NS = 2000 };
    static uint64_t next_look;
    if (now < next_look)
        return;
    uint64_t since = lp_wakeup_between(later(last_look, last_return), now);
    uint32_t contenders = threads_awake() + 1;
    last_look = next_look = now;
    for (LpThreadState *thread = lp_first_thread(); thread; thread = thread->next) {
        LpTimeInKernel *kernel = &thread->kernel;
        next_look += PAUSE_PER_THREAD_NS;
        if (!kernel->active || kernel->woke)
            continue;
        if (lp_guest_register(thread->id, LP_CPU_RESULT_REGISTER) != kernel->result_register)
            kernel->woke = later(since, thread->mark);
        else if (lp_sleep_watch_look(&kernel->watch, now, contenders))
            lp_sleep_watch_sample(&kernel->watch, now, lp_kernel_cpu_time(thread->kernel_id));
    }
}

/* The thread can have waited for the lock only while another thread held it. That period starts at
   the last return from the kernel. It ends now, or at the last look if all the threads have gone to
   sleep since. */
static uint64_t estimate_wakeup(const LpThreadState *thread)
{
    uint64_t now = lp_clock_now(), held_from = later(last_return, thread->mark);
    bool still_held = threads_awake() && now < last_look + LP_LONGEST_TURN_NS;
    return now -
           lp_sleep_watch_delay(&thread->kernel.watch, held_from, still_held ? now : last_look);
}

/* The time at which a call's timeout ran out. It is in the past, since the call has reported it. */
static uint64_t expiry_of(const LpTimeInKernel *kernel)
{
    enum { NS_PER_SECOND = 1000000000 };
    const LpTimeout *timeout = &kernel->timeout;
    if (!timeout->is_absolute) {
        uint64_t expiry = kernel->watch.began + timeout->ns, now = lp_clock_now();
        return expiry < now ? expiry : now;
    }
    if (lp_is_sandboxed()) /* The clock cannot be read, so the call is timed up to now. */
        return lp_clock_now();
    struct vki_timespec time;
    VG_(clock_gettime)(&time, timeout->clock);
    uint64_t reading = (uint64_t)time.tv_sec * NS_PER_SECOND + (uint64_t)time.tv_nsec;
    uint64_t late = reading > timeout->ns ? reading - timeout->ns : 0, now = lp_clock_now();
    return now > late ? now - late : 0;
}

/* Natively the call would have worked, so it is left out of the profile. clone3 and rseq earn no
   warning: the C library does the job of clone3 in an older way, and behaves the same without
   rseq. */
static void leave_out_refused_call(LpThreadState *thread)
{
    const char *name = thread->kernel.call.type->name;
    if (lp_running.mask && !lp_is_listed(name, "clone3 rseq "))
        lp_warn(lp_string("Valgrind refused the system call %s, so the program may have done its "
                          "work in another way than natively.",
                          name));
    lp_abandon_system_call(thread);
}

void lp_begin_system_call(LpThreadState *thread, const LpSystemCall *call)
{
    LpTimeInKernel *kernel = &thread->kernel;
    LP_ASSERT(!kernel->active);
    *kernel = (LpTimeInKernel){
        true, *call, .result_register = lp_guest_register(thread->id, LP_CPU_RESULT_REGISTER)};
    kernel->call.began_ns = thread->mark;

    /* Another thread may charge a part of the call's time before the call has ended. This value
       serves until then, and lp_judge_sleep replaces it. */
    kernel->call.excused_ns = lp_first_thread()->next ? LP_LONGEST_PREEMPTION_NS : 0;
    if (lp_running.mask)
        lp_describe_system_call(&kernel->call);
    if (lp_running.mask && lp_first_thread()->next)
        kernel->timeout = lp_timeout_of(call);
    for (unsigned i = 0; lp_observers[i]; i++)
        if (lp_observers[i]->begin_system_call)
            lp_observers[i]->begin_system_call(&kernel->call, lp_running_note(i));
    lp_thread_add_overhead(thread, lp_clock_now());
    kernel->call.began_ns = thread->mark; /* `spent_ns` leaves out the observers' time */
    lp_sleep_watch_start(&kernel->watch, thread->mark);
}

void lp_end_system_call(LpThreadState *thread, SysRes result)
{
    LpTimeInKernel *kernel = &thread->kernel;
    bool others_ran = last_look > thread->mark;
    if (!others_ran)
        kernel->woke = 0;
    uint64_t now = lp_clock_now();
    lp_judge_sleep(thread, now - kernel->call.began_ns);
    if (others_ran && !sr_isError(result) && sr_Res(result) == kernel->result_register)
        kernel->woke = estimate_wakeup(thread);
    kernel->call.result = sr_isError(result) ? 0 : sr_Res(result);
    kernel->call.error = sr_isError(result) ? sr_Err(result) : 0;
    if (kernel->woke && lp_has_timed_out(&kernel->call, &kernel->timeout))
        kernel->woke = later(kernel->woke, expiry_of(kernel));
    lp_describe_result(&kernel->call);
    if (lp_is_refused_by_valgrind(&kernel->call))
        leave_out_refused_call(thread);
    else
        count_system_call(thread, now);
    last_return = thread->mark;
}
