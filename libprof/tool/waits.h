/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the system calls that can block were waiting for. */
#ifndef LP_WAITS_H
#define LP_WAITS_H

#include "tool/threads.h"

/* Whether the library function waits on its first argument, at some other address within it. */
bool lp_waits_need_argument(const char *function);

/* Names the call's descriptor, which another thread may close or replace while it waits. */
void lp_waits_before_syscall(LpSyscall *call);

/* Adds time to the running thread's wait, if the call is one. Returns true if it is for another
   thread: on a lock, a condition, a semaphore, a barrier or a join. */
bool lp_waits_add(LpSyscall *call, uint64_t ns);

void lp_waits_after_syscall(const LpSyscall *call);
void lp_waits_export(LpExport *export);
void lp_waits_zero(void);

#endif
