/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows the program's mappings: where its code is, and the peak of each kind of memory. */
#ifndef LP_MEMORY_H
#define LP_MEMORY_H

#include "tool/threads.h"

void lp_memory_register(void);
void lp_memory_note_stack(ThreadId tid);
void lp_memory_before_syscall(const LpSyscall *call);
void lp_memory_export(LpProcess *process);
void lp_memory_zero(void);

#endif
