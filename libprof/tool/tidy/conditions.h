/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Valgrind keeps the flags of x86-64 as the number of the last operation and its operands. It turns
   the commonest tests of those flags into comparisons, and calls a helper for the rest. The helper
   works out all six flags, although most of the tests that are left are comparisons too. */
#ifndef LP_CONDITIONS_H
#define LP_CONDITIONS_H

#include "tool/support/valgrind_api.h"

/* Returns a comparison that gives the same result as this call of a helper, or else the call. */
IRExpr *lp_inline_condition(IRSB *out, IRExpr *call);

#endif
