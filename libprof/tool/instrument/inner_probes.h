/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells the engine when control leaves an inner function of a library. */
#ifndef LP_INNER_PROBES_H
#define LP_INNER_PROBES_H

#include "tool/code/objects.h"

/* A way out of a block of library code. */
typedef struct {
    LpObject *object;
    Addr at; /* the address of the instruction */
    IRJumpKind kind;
    IRExpr *guard; /* the exit's condition; NULL for the block's last exit */
    IRExpr *target;
} LpInnerExit;

/* Whether the exit may leave the inner function that it lies in. */
bool lp_may_leave_inner_function(const LpInnerExit *exit);

/* `counter` is the thread's count of instructions. This must come before any other probe of the
   exit, while the library call is still the running one. */
void lp_add_inner_probe(IRSB *out, const VexGuestLayout *layout, const LpInnerExit *exit,
                        IRExpr *counter);

#endif
