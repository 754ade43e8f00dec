/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What an execve or execveat is about to run, and whether the profiler will run it too. */
#ifndef LP_EXEC_H
#define LP_EXEC_H

#include "tool/threads.h"

typedef enum { LP_EXEC_TRACED, LP_EXEC_UNTRACED, LP_EXEC_SKIPPED } LpTracing;

/* Returns the path, which the caller frees; or NULL if the call is bound to fail. */
char *lp_exec_program(const LpSyscall *call);

/* Follows the core's rules for --trace-children and its lists of programs to skip. */
LpTracing lp_exec_tracing(const LpSyscall *call, const char *program);

#endif
