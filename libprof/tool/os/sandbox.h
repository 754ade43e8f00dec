/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A seccomp filter applies to the tool as well as to the program. It may kill the process for a
   system call that the program itself would never make. This module says which system calls the
   tool may risk. */
#ifndef LP_SANDBOX_H
#define LP_SANDBOX_H

#include "tool/support/valgrind_api.h"

Bool lp_sandbox_take_option(const HChar *option);
void lp_sandbox_print_usage(void);

/* To be called if the process was started under a filter that may kill it. */
void lp_start_in_sandbox(void);

/* To be called when the program has installed a filter that can kill or raise a signal. */
void lp_enter_sandbox(void);

/* If this is true, the tool makes only those kinds of system call that Valgrind's core makes. */
bool lp_is_sandboxed(void);

/* Valgrind's core opens, examines and removes files as it starts. So a filter that is older than
   the core allows those calls, but one that the program has installed since may not. */
bool lp_may_use_paths(void);

/* Passes the state on to the tool in the program that is about to be executed. */
void lp_sandbox_pass_on(void);

#endif
