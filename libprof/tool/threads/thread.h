/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The program's live threads, and which of them runs. Each moment of a thread's time is accounted
   for once: as running, in the kernel, on locks, or Valgrind's overhead. */
#ifndef LP_THREAD_H
#define LP_THREAD_H

#include "collector/engine/frames.h"
#include "collector/engine/inner_calls.h"
#include "collector/engine/wakeup.h"
#include "collector/kernel/timeouts.h"
#include "tool/support/valgrind_api.h"
#include "tool/threads/sampling.h"

/* A system call that has begun and not yet ended. */
typedef struct {
    bool active;
    LpSystemCall call;
    UWord result_register; /* the register's value when the call began */
    uint64_t woke;         /* when it was seen to have returned from the kernel, or 0 */
    LpSleepWatch watch;
    LpTimeout timeout; /* noted only if other threads could keep this one from running */
    bool is_overhead;  /* Valgrind spent the time, on debug information */
} LpTimeInKernel;

/* The kernel's counts of a thread's context switches, and of the blocks that it has read. */
typedef struct {
    UWord voluntary, involuntary, blocks_read;
} LpKernelCounts;

/* This module allocates each thread's state, which lasts until lp_thread_remove. */
typedef struct LpThreadState {
    LpEngineThread engine;
    ThreadId id;
    uint32_t number;    /* from 1, in order of creation */
    uint32_t kernel_id; /* 0 until it has started */
    uint64_t mark;      /* the time up to which the thread is accounted for, in ns */
    uint64_t running_ns, kernel_ns, lock_wait_ns;
    bool has_pending_signal;
    Addr interrupted_at; /* the address that the pending signal interrupted */
    LpTimeInKernel kernel;
    LpKernelCounts counts; /* as they were last read: see sleeps.h */
    LpLineSampling sampling;
    LpInnerStack inner_stack;
    struct LpThreadState *next;
} LpThreadState;

/* Returns the oldest thread. The others follow it in order of creation. */
LpThreadState *lp_first_thread(void);

LpThreadState *lp_thread_of(ThreadId tid);
LpThreadState *lp_thread_add(ThreadId tid, bool collecting);

/* Removes a thread, and ends its calls. Afterwards no thread is running. */
void lp_thread_remove(LpThreadState *thread);

/* Makes the thread the engine's running thread. */
LpThreadState *lp_thread_enter(ThreadId tid);

/* At most one thread runs the program's code at a time. lp_leave_client_code charges that thread's
   cost so far. */
void lp_enter_client_code(LpThreadState *thread);
void lp_leave_client_code(void);

/* If the thread is within the program's code, as when a debugger has stopped it there, this charges
   its cost so far and returns true. */
bool lp_charge_if_in_client_code(const LpThreadState *thread);

/* Counts the running thread's time from its mark to `until` as Valgrind's overhead. */
void lp_thread_add_overhead(LpThreadState *thread, uint64_t until);

#endif
