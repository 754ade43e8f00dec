/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Times system calls, charges them to the function that made them, and tells the observers.
   collector/engine/wakeup.h explains how the end of a call is found while other threads run. The
   `thread` given to each function must be the engine's running thread. */
#ifndef LP_KERNEL_TIME_H
#define LP_KERNEL_TIME_H

#include "tool/threads/thread.h"

void lp_begin_system_call(LpThreadState *thread, const LpSystemCall *call);
void lp_end_system_call(LpThreadState *thread, SysRes result);

/* Charges the call for its time in the kernel up to `now`. */
void lp_charge_system_call(LpThreadState *thread, uint64_t now);

/* These end the thread's system call, if it is in one, when the core will report no result.
   lp_abandon_system_call does not count the call: use it for one that will be restarted, or that
   was only the return from a signal handler. */
void lp_abandon_system_call(LpThreadState *thread);
void lp_end_system_call_with_thread(LpThreadState *thread);

/* Notes the threads that are back from the kernel and now wait only for Valgrind's big lock. */
void lp_look_for_woken_threads(uint64_t now);

#endif
