/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Looks for loops in code that Valgrind may not have translated yet. Each CPU's decode.c does it.
 */
#ifndef LP_CPU_LOOPS_H
#define LP_CPU_LOOPS_H

#include "common/cpu/cpu.h"

/* Whether the code from `start` up to `end` seems to have a backward jump to a place after `start`.
   The answer may be a wrong yes, where other bytes look like such a jump. */
bool lp_cpu_may_hold_loop(uintptr_t start, uintptr_t end);

#endif
