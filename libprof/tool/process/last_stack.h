/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Valgrind's report of a fatal signal has no source lines if Valgrind has not read the line tables.
   This module prints those lines. */
#ifndef LP_LAST_STACK_H
#define LP_LAST_STACK_H

#include "tool/support/valgrind_api.h"

/* Prints the lines of the thread's stack, if it has any. */
void lp_print_last_stack(ThreadId tid);

#endif
