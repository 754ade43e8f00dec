/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The control flow that one function executed. */
#ifndef LP_FLOW_GRAPH_H
#define LP_FLOW_GRAPH_H

#include "command/detail/steps.h"

typedef struct {
    uint32_t from, to; /* blocks */
    uint64_t count;
} LpEdge;

/* A basic block: a run of instructions that is entered only at the first, and that jumps only from
   the last. */
typedef struct {
    const LpStep *first, *last;
    const LpEdge *edges; /* the edges that leave the block */
    uint32_t edge_count;
    /* How often the block was entered by no edge: by a call of the function, a caught exception or
       longjmp. */
    uint64_t arrivals;
    /* How often the block was left by no edge: by a return, or by a call that never came back. */
    uint64_t losses;
    /* The block is not reached from the function's start, but only after a call that never came
       back. */
    bool is_handler;
} LpFlowBlock;

typedef struct {
    LpFlowBlock *blocks; /* by rising address */
    LpEdge *edges;
    uint32_t block_count, edge_count;
} LpFlowGraph;

/* `start` is the function's address, and `steps` must outlast the graph. */
LpFlowGraph lp_flow_graph(LpSteps steps, uint64_t start);
void lp_flow_graph_free(LpFlowGraph *graph);

#endif
