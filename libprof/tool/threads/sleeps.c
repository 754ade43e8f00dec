/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/threads/sleeps.h"

#include "tool/os/kernel.h"

/* The number of the thread whose counts were read last, or 0 if they are out of date. */
static uint32_t thread_read_last;

/* Returns false if the kernel cannot be asked, or has counted nothing, as an emulated one may. */
static bool read_counts(LpThreadState *thread)
{
    struct vki_rusage usage = {0};
    lp_kernel_get_thread_usage(&usage);
    thread_read_last = thread->number;
    thread->counts =
        (LpKernelCounts){(UWord)usage.ru_nvcsw, (UWord)usage.ru_nivcsw, (UWord)usage.ru_inblock};
    return usage.ru_nvcsw || usage.ru_nivcsw;
}

void lp_sleeps_begin_turn(LpThreadState *thread)
{
    if (thread->number != thread_read_last)
        read_counts(thread);
}

void lp_sleeps_note_own_wait(void)
{
    thread_read_last = 0;
}

void lp_judge_sleep(LpThreadState *thread, uint64_t ns)
{
    enum { SLOW_NS = 20000, LONG_TURN_NS = 5000000 };
    LpKernelCounts before = thread->counts;
    bool others_had_turns = thread->number != thread_read_last && lp_first_thread()->next;
    LpSystemCall *call = &thread->kernel.call;
    call->excused_ns = 0;
    if (ns < SLOW_NS || !read_counts(thread))
        return;

    /* If another thread took the big lock while this one was preempted, then this one slept once
       to get the lock back. It may have slept more often, so a longer time can still be excused. */
    bool was_preempted = thread->counts.involuntary != before.involuntary;
    UWord sleeps_for_lock = was_preempted && thread->kernel.woke ? 1 : 0;
    call->stayed_awake = thread->counts.voluntary - before.voluntary <= sleeps_for_lock;
    if (others_had_turns && thread->counts.blocks_read == before.blocks_read)
        call->excused_ns = was_preempted ? LP_LONGEST_PREEMPTION_NS : LONG_TURN_NS;
}
