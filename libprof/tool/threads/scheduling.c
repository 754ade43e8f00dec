/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/threads/scheduling.h"

#include "collector/detection/rising/histories.h"
#include "collector/engine/flow.h"
#include "collector/engine/stacks.h"
#include "tool/os/clock.h"
#include "tool/support/lineage.h"
#include "tool/support/options.h"
#include "tool/support/strings.h"
#include "tool/support/warnings.h"
#include "tool/threads/inner_tracking.h"
#include "tool/threads/kernel_time.h"
#include "tool/threads/sleeps.h"
#include "tool/threads/thread_records.h"

static enum { AS_THE_OPTIONS_SAY, ON, OFF } new_threads_collect;

static LpSchedulingCallbacks callbacks;

static void start_client_code(ThreadId tid, ULong blocks)
{
    (void)blocks;
    LpThreadState *thread = lp_thread_enter(tid);
    lp_abandon_system_call(thread);
    lp_sleeps_begin_turn(thread);
    lp_sampling_begin_turn(tid, &thread->sampling, !lp_first_thread()->next);
    lp_enter_client_code(thread);
}

static void stop_client_code(ThreadId tid, ULong blocks)
{
    if (lp_running.thread == &lp_thread_of(tid)->engine)
        lp_inner_end_turn(tid);
    lp_leave_client_code();
    if (lp_running.thread == &lp_thread_of(tid)->engine)
        lp_sampling_end_turn(tid, &lp_thread_of(tid)->sampling);
    if (lp_options.findings && lp_running.thread)
        lp_histories_after_turn(blocks);
    if (lp_first_thread()->next)
        lp_look_for_woken_threads(lp_thread_of(tid)->mark);
    callbacks.after_turn(lp_thread_of(tid)->mark);
}

/* The core has not pointed the registers at the handler yet. So the handler's frame is pushed at
   the next lp_thread_enter. */
static void before_signal(ThreadId tid, Int signal, Bool on_other_stack)
{
    (void)signal, (void)on_other_stack;
    LpThreadState *thread = lp_thread_enter(tid);
    lp_leave_client_code();
    lp_abandon_system_call(thread);
    thread->has_pending_signal = true;
    thread->interrupted_at = VG_(get_IP)(tid);
}

static void after_signal(ThreadId tid, Int signal)
{
    (void)signal;
    lp_abandon_system_call(lp_thread_enter(tid));
    lp_flow_leave_signal(VG_(get_SP)(tid), VG_(get_IP)(tid));
}

/* Each thread has its own setting for collection. So by default, work that a counted function hands
   to a new thread is not counted. */
static void inherit_collection(LpEngineThread *thread, bool is_first)
{
    bool maker_collects = is_first ? lp_lineage()->was_collecting : lp_running.mask != 0;
    if (!maker_collects || thread->collecting)
        return;
    if (lp_options.inherit_collection)
        thread->collecting = thread->ignores_toggles = true;
    else
        lp_warn(lp_string("%s started by counted code, but did not start counting. To count "
                          "such work, use --inherit-collection=yes.",
                          is_first ? "This program was" : "A thread was"));
}

LpThreadState *lp_threads_create(ThreadId parent, ThreadId tid)
{
    if (parent != VG_INVALID_THREADID)
        lp_thread_enter(parent);
    bool collecting = new_threads_collect == AS_THE_OPTIONS_SAY ? lp_options.collect_at_start
                                                                : new_threads_collect == ON;
    LpThreadState *thread = lp_thread_add(tid, collecting);
    inherit_collection(&thread->engine, parent == VG_INVALID_THREADID);
    return thread;
}

static void end_thread(ThreadId tid)
{
    LpThreadState *thread = lp_thread_enter(tid);
    lp_leave_client_code();
    lp_end_system_call_with_thread(thread);
    lp_thread_add_overhead(thread, lp_clock_now());
    lp_stacks_update_total();
    lp_record_ending_thread(thread);
    lp_thread_remove(thread);
    callbacks.after_thread(tid);
}

void lp_scheduling_register(LpSchedulingCallbacks given)
{
    callbacks = given;
    VG_(track_pre_thread_ll_exit)(end_thread);
    VG_(track_start_client_code)(start_client_code);
    VG_(track_stop_client_code)(stop_client_code);
    VG_(track_pre_deliver_signal)(before_signal);
    VG_(track_post_deliver_signal)(after_signal);
}

uint64_t lp_threads_settle(void)
{
    LpEngineThread *running = lp_running.thread;
    uint64_t now = lp_clock_now();
    for (LpThreadState *thread = lp_first_thread(); thread; thread = thread->next) {
        lp_stacks_switch_to(&thread->engine);
        if (lp_charge_if_in_client_code(thread))
            continue;
        if (thread->kernel.active)
            lp_charge_system_call(thread, now);
        lp_thread_add_overhead(thread, now);
    }
    if (running)
        lp_stacks_switch_to(running);
    lp_stacks_settle();
    return now;
}

void lp_threads_set_collection(bool on)
{
    lp_threads_settle();
    new_threads_collect = on ? ON : OFF;
    for (LpThreadState *thread = lp_first_thread(); thread; thread = thread->next)
        lp_set_collection(&thread->engine, on);
}

void lp_threads_keep_only(ThreadId tid)
{
    for (LpThreadState *thread = lp_first_thread(), *next; thread; thread = next) {
        next = thread->next;
        if (thread->id != tid)
            lp_thread_remove(thread);
    }
    lp_thread_enter(tid)->kernel_id = (uint32_t)VG_(getpid)();
}
