/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lets the heap grow and shrink with brk as it does natively. Valgrind limits the heap to 8 MB.
   Past that, malloc gets its memory in another way and never gives it back, so the profile would
   miss the cost of giving it back. */
#ifndef LP_HEAP_H
#define LP_HEAP_H

#include "collector/kernel/system_calls.h"

/* These functions accept any system call. The first must be called before the core handles the
   call. */
void lp_heap_before_system_call(const LpSystemCall *call);
void lp_heap_after_system_call(const LpSystemCall *call);

#endif
