/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes costs independent of the size of the environment and of the arguments. */
#ifndef LP_STACK_START_H
#define LP_STACK_START_H

#include "tool/support/valgrind_api.h"

/* Moves the program's first stack pointer down to the start of its page, before the program has
   run.

   The strings of the environment lie above the stack, so their size decides where in a page each
   variable on the stack falls. That can double the cost of a string function. The kernel itself
   leaves a gap of random size below those strings, so no program can depend on the size of the
   gap. */
void lp_align_stack_start(ThreadId tid);

#endif
