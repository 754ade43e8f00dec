/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The guest's registers lie in memory. A CPU can pass a stored value straight to a later load only
   if the store covers the load; otherwise the load waits until the store has reached the cache.
   These functions keep the accesses to parts of a register from waiting. */
#ifndef LP_REGISTER_PARTS_H
#define LP_REGISTER_PARTS_H

#include "tool/support/valgrind_api.h"

/* Makes a store to the low byte or word of a general register a store of the whole register. It
   also keeps a stored vector of 256 bits in a temporary, from which its halves can be reused. */
void lp_improve_register_store(IRSB *out, IRStmt *put);

/* Returns the value of a load from the state if a statement of `out` has it, or else the load. */
IRExpr *lp_reuse_stored_value(const IRSB *out, IRExpr *get);

#endif
