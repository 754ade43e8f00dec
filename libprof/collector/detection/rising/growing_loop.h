/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Given that a function's own instructions form a ramp, finds the one loop that accounts for it. */
#ifndef LP_GROWING_LOOP_H
#define LP_GROWING_LOOP_H

#include "collector/detection/rising/back_edges.h"
#include "collector/detection/rising/ramps.h"

typedef struct {
    const LpBackEdge *edge; /* NULL if no single loop accounts for the ramp */
    double share;           /* of the function's own instructions, from 0 to 1 */
} LpGrowingLoop;

/* `self` is the number of the function's own instructions, and `repeats` that of the calls or
   passes among which they are divided. Both are sums over all of its call paths. `excess_share` is
   the part of `self` that the ramp adds. */
LpGrowingLoop lp_find_growing_loop(LpRoutine *routine, const LpRamp *ramp, uint64_t self,
                                   uint64_t repeats, double excess_share);

/* The backward jump that the samples have seen most often, or NULL. */
const LpBackEdge *lp_busiest_back_edge(LpRoutine *routine);

#endif
