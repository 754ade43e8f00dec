/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Valgrind's report of a fatal signal has no lines when it has not read them, so this adds them. */
#ifndef LP_LAST_STACK_H
#define LP_LAST_STACK_H

#include "tool/support/valgrind_api.h"

/* Prints the lines of the thread's stack, if it has any. */
void lp_print_last_stack(ThreadId tid);

#endif
