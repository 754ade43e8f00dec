/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the loops of a flow graph, and how they nest.

   A loop is a strongly connected component: a largest set of blocks that can all reach one another.
   Its header is the block at which it is most often entered. Its inner loops are the components
   that remain when the header is removed. Unlike a method based on dominators, this also finds the
   loops with several entries that optimizers and `goto` make. */
#ifndef LP_LOOP_NEST_H
#define LP_LOOP_NEST_H

#include "command/detail/flow_graph.h"

typedef struct {
    uint32_t parent; /* LP_NONE for an outermost loop */
    uint32_t header;
    uint32_t start, end; /* its range in the nest's `blocks`, inner loops included */
    uint64_t entries;
} LpCycle;

typedef struct {
    LpCycle *cycles; /* parents come before their children */
    uint32_t count;
    uint32_t *blocks;   /* all the graph's blocks, ordered so that each loop is one range */
    uint32_t *position; /* of each block in `blocks` */
} LpLoopNest;

LpLoopNest lp_loop_nest(const LpFlowGraph *graph);
void lp_loop_nest_free(LpLoopNest *nest);

static inline bool lp_cycle_holds(const LpLoopNest *nest, const LpCycle *cycle, uint32_t block)
{
    return nest->position[block] >= cycle->start && nest->position[block] < cycle->end;
}

#endif
