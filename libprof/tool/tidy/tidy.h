/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Removes needless work from a block, just before Valgrind makes host code of it. That pays for
   some of the instrumentation. The program cannot tell: at each point where a fault, a signal or a
   debugger can stop it, each register that Valgrind keeps exact is still exact.

   The result depends on nothing but the block. */
#ifndef LP_TIDY_H
#define LP_TIDY_H

#include "tool/support/valgrind_api.h"

/* Changes the block in place, and returns it. The block's expressions are trees, and not flat. */
IRSB *lp_tidy_block(IRSB *block);

#endif
