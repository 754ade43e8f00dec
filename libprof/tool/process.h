/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The life of a process: its start, dumps, fork, exec and end, and the files that each leaves. */
#ifndef LP_PROCESS_H
#define LP_PROCESS_H

#include "base/sink.h"
#include "tool/threads.h"

void lp_process_register(void);

/* The first thread is about to run. */
void lp_process_start(ThreadId tid);

void lp_process_before_syscall(const LpSyscall *call);
void lp_process_after_syscall(const LpSyscall *call, SysRes result);

/* Writes the next part and zeroes the counts. Returns the path, which the caller frees; or NULL,
   having said why, and then the counts are kept. The label may be NULL. */
char *lp_process_dump(const char *label);

/* The summary of what has not been dumped yet. */
void lp_process_summarize(LpSink *sink);

void lp_process_end(Int unreliable_status);

#endif
