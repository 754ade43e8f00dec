/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Decides which call paths have a cost that rises, or falls, with each repeat (see ramps.h).

   A ramp shows in the callers too, so the innermost path is the cause. And a ramp is innocent if
   the items themselves grow. That shows in the bytes that the process reads and writes for each
   repeat, in the sizes that it allocates or copies, or in other code that has a ramp at the same
   time. */
#ifndef LP_RISES_H
#define LP_RISES_H

#include "collector/detection/rising/growing_loop.h"
#include "collector/engine/tree.h"

typedef struct {
    LpNode *node;
    LpRamp ramp;

    /* If `loop.edge` is set, the ramp is that of the node's own instructions, and lies in that
       loop. Otherwise it is that of the node's whole calls. */
    LpGrowingLoop loop;

    /* The ramp is spread over several of the function's own loops. That is a sign of growing items,
       unless the loops are copies of one, in a recursion that the compiler has inlined. */
    bool is_spread;
} LpRise;

/* Changes nothing, so that a checkpoint may call it. The stacks must have been settled. */
void lp_visit_rises(void visit(const LpRise *rise, void *context), void *context);

#endif
