/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The control flow that one function executed. */
#ifndef LP_FLOW_GRAPH_H
#define LP_FLOW_GRAPH_H

#include "command/detail/steps.h"

typedef struct {
    uint32_t from, to; /* blocks */
    uint64_t count;
} LpEdge;

/* Instructions that are entered only at the first and that jump only from the last. */
typedef struct {
    const LpStep *first, *last;
    const LpEdge *edges; /* out */
    uint32_t edge_count;
    uint64_t arrivals; /* by no edge: calls of the function, caught exceptions, longjmp */
    uint64_t losses;   /* runs that left by no edge: returns, and calls that never came back */
    bool is_handler;   /* not reached from the function's start, but only after such a loss */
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
