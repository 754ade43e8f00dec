/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Valgrind stores the instruction pointer before each access to memory and at each exit, and the
   stack pointer after each push and pop. Those stores take an eighth of the time, and only a fault
   or the end of a time slice ever needs them. So hooks skip them, and supply the values when the
   need comes: see collector/host_code and fault_handler.c.

   This is done only for x86-64, and only if configure has found the hooks. */
#ifndef LP_FEWER_STORES_H
#define LP_FEWER_STORES_H

#include "tool/support/valgrind_api.h"

typedef VexTranslateResult LpTranslator(VexTranslateArgs *request);

/* Has `translate` make a block's host code. Every translation must be made this way, since any
   block may be entered without a stored instruction pointer. A block may be instrumented twice. */
VexTranslateResult lp_translate_with_fewer_stores(LpTranslator *translate,
                                                  VexTranslateArgs *request);

void lp_print_fewer_stores_stats(void);

#endif
