/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells a system call that slept from one that was only preempted, or busy in the kernel.

   The kernel counts each thread's sleeps, as voluntary context switches. To read that count before
   every call would cost too much. So it is read after a slow call, and compared with the reading
   before. A sleep between the two readings would be taken for the call's own, so the count is also
   read after the other likely causes of one: a wait for Valgrind's big lock, or for the keeper. */
#ifndef LP_SLEEPS_H
#define LP_SLEEPS_H

#include "tool/threads/thread.h"

enum { LP_LONGEST_PREEMPTION_NS = 100000000 };

/* The thread itself calls this, as it begins to run the program's code. */
void lp_sleeps_begin_turn(LpThreadState *thread);

/* Notes that the running thread may have slept for the tool's own purposes. */
void lp_sleeps_note_own_wait(void);

/* Sets `stayed_awake` and `excused_ns` for the system call that has just taken `ns`.
   The thread itself calls this. Both are zero for a quick call, and in a sandbox. */
void lp_judge_sleep(LpThreadState *thread, uint64_t ns);

#endif
