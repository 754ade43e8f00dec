/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows the core as it starts, switches, interrupts and ends threads. */
#ifndef LP_SCHEDULING_H
#define LP_SCHEDULING_H

#include "tool/threads/thread.h"

typedef struct {
    void (*after_turn)(uint64_t now); /* A thread has stopped running the program's code. */
    void (*after_thread)(ThreadId tid);
} LpSchedulingCallbacks;

/* Registers for all those events, except a thread's creation and its first instruction, which
   hooks.c handles. */
void lp_scheduling_register(LpSchedulingCallbacks given);

/* `parent` is VG_INVALID_THREADID for the first thread. */
LpThreadState *lp_threads_create(ThreadId parent, ThreadId tid);

/* Accounts for every thread's time up to now, which it returns, and settles the stacks. */
uint64_t lp_threads_settle(void);

/* Switches collection in all threads, and in those that have yet to start. */
void lp_threads_set_collection(bool on);

/* Removes all the other threads, in the child of a fork. */
void lp_threads_keep_only(ThreadId tid);

#endif
