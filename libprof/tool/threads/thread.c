/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/threads/thread.h"

#include "collector/engine/flow.h"
#include "collector/engine/stacks.h"
#include "tool/os/clock.h"
#include "tool/os/guest_state.h"
#include "tool/threads/laps.h"

static LpThreadState *first_thread, **by_id;
static LpThreadState *in_client_code; /* or NULL */

LpThreadState *lp_first_thread(void)
{
    return first_thread;
}

LpThreadState *lp_thread_of(ThreadId tid)
{
    LP_ASSERT(by_id[tid]);
    return by_id[tid];
}

static LpThreadState **link_to(const LpThreadState *thread)
{
    LpThreadState **link = &first_thread;
    while (*link != thread)
        link = &(*link)->next;
    return link;
}

LpThreadState *lp_thread_add(ThreadId tid, bool collecting)
{
    static uint32_t created;
    if (!by_id)
        by_id = lp_allocate(VG_N_THREADS, sizeof *by_id);
    LP_ASSERT(!by_id[tid]);
    LpThreadState *thread = *link_to(NULL) = by_id[tid] = lp_allocate(1, sizeof *thread);
    thread->id = tid;
    thread->number = ++created;
    thread->mark = thread->number == 1 ? 0 : lp_clock_now();
    lp_stacks_add_thread(&thread->engine, collecting);
    return thread;
}

void lp_thread_remove(LpThreadState *thread)
{
    LP_ASSERT(thread != in_client_code);
    lp_stacks_remove_thread(&thread->engine);
    *link_to(thread) = thread->next;
    by_id[thread->id] = NULL;
    lp_free(thread->inner_stack.frames);
    lp_free(thread);
}

bool lp_charge_if_in_client_code(const LpThreadState *thread)
{
    if (thread != in_client_code)
        return false;
    LP_ASSERT(lp_running.thread == &thread->engine);
    lp_charge(lp_guest_counter(thread->id), true);
    if (lp_clock.is_counted)
        lp_charge_lap();
    return true;
}

void lp_leave_client_code(void)
{
    LpThreadState *thread = in_client_code;
    if (!thread)
        return;
    lp_charge_if_in_client_code(thread);
    uint64_t now = lp_clock.is_counted ? lp_clock.stopwatch.mark : lp_clock_now();
    thread->running_ns += lp_time_since(&thread->mark, now) & lp_running.mask;
    in_client_code = NULL;
}

LpThreadState *lp_thread_enter(ThreadId tid)
{
    /* After a fatal fault the other threads end before the core says that this one has stopped. */
    LpThreadState *thread = lp_thread_of(tid);
    if (thread != in_client_code)
        lp_leave_client_code();
    lp_stacks_switch_to(&thread->engine);
    if (thread->has_pending_signal && !in_client_code) {
        thread->has_pending_signal = false;
        lp_flow_enter_signal(VG_(get_SP)(tid), VG_(get_IP)(tid), thread->interrupted_at);
    }
    return thread;
}

void lp_thread_add_overhead(LpThreadState *thread, uint64_t until)
{
    lp_clock_add_overhead(lp_time_since(&thread->mark, until) & lp_running.mask);
}

void lp_enter_client_code(LpThreadState *thread)
{
    lp_resume_counting(lp_guest_counter(thread->id));
    in_client_code = thread;
    if (lp_clock.is_counted)
        lp_forget_page_faults();
    lp_thread_add_overhead(thread, lp_clock_now());
    lp_clock_start_lap(thread->mark);
}
