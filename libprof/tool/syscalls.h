/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Counts system calls, and charges their time to the function that made them. */
#ifndef LP_SYSCALLS_H
#define LP_SYSCALLS_H

#include "tool/threads.h"

void lp_syscalls_register(void);

/* Charges the running thread's call for its time in the kernel up to `now`. */
void lp_syscall_charge(LpThreadState *thread, uint64_t now);

/* These end the running thread's call, if it is in one, for which the core will report no result.
   The first does not count it: it will be restarted, or was only the return from a signal. */
void lp_syscall_abandon(LpThreadState *thread);
void lp_syscall_end_with_thread(LpThreadState *thread);

/* Notes the threads that are back from the kernel and now wait only for Valgrind's big lock. */
void lp_syscalls_look_for_wakers(uint64_t now);

void lp_syscalls_export(LpExport *export);
void lp_syscalls_zero(void);

#endif
