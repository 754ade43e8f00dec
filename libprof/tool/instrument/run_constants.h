/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Constants of instrumented code that may have another value in the next run. The code cache must
   know them, to put this run's values into a translation that an earlier run has made. */
#ifndef LP_RUN_CONSTANTS_H
#define LP_RUN_CONSTANTS_H

#include "tool/support/valgrind_api.h"

/* The address of any of the tool's data. */
IRExpr *lp_ir_pointer(const void *pointer);

/* A word below 2^31 that depends on the order of translation, such as an index into a table, or
   the address of one element of a static array. */
IRExpr *lp_ir_run_number(UWord number);

/* To be called before each block is instrumented. */
void lp_forget_run_constants(void);

/* Returns how many bytes the constant's value can need, or 0 if it is an ordinary constant. */
unsigned lp_run_constant_width(const IRConst *constant);

#endif
