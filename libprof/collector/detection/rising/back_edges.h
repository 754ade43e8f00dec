/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The backward jumps in the program's own code. They show where its loops lie, and their counters
   say how many passes an outer loop has made. */
#ifndef LP_BACK_EDGES_H
#define LP_BACK_EDGES_H

#include "collector/engine/routine.h"

/* An edge never moves, and lasts as long as the process. Its addresses are link-time ones. */
typedef struct LpBackEdge {
    /* How often the jump was reached, taken or not. Instrumented code adds to it. The rounds of an
       innermost loop are left out to save time, so there it counts at most the entries. */
    uintptr_t count;

    uintptr_t source, target;
    struct LpBackEdge *next; /* of the same function, in the order in which they were found */
} LpBackEdge;

/* Finds or adds the edge. `function` is the address of the function that holds it. */
LpBackEdge *lp_back_edge(struct LpObject *object, uintptr_t function, uintptr_t source,
                         uintptr_t target);

/* Returns NULL if the routine has none so far. */
const LpBackEdge *lp_first_back_edge(const LpRoutine *routine);

void lp_back_edges_zero(void);

#endif
