/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lets the heap grow and shrink with brk as it does natively. Valgrind ends it at 8 MB, and malloc
   then gets its memory in another way and never gives it back, which hides that cost. */
#ifndef LP_HEAP_H
#define LP_HEAP_H

#include "collector/kernel/system_calls.h"

/* These take any system call. The first must come before the core handles it. */
void lp_heap_before_system_call(const LpSystemCall *call);
void lp_heap_after_system_call(const LpSystemCall *call);

#endif
