/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The loops that a program ran, with their figures. */
#ifndef LP_LOOPS_H
#define LP_LOOPS_H

#include "command/detail/steps.h"

typedef struct {
    uint32_t key; /* the thread */
    uint64_t iterations, instructions;
} LpLoopShare;

/* Costs include those of inner loops. */
typedef struct {
    uint32_t function;
    uint32_t parent, depth; /* LP_NONE and 1 for an outermost loop */
    uint64_t address;       /* of its header */
    LpPlace place;          /* of its test */
    uint64_t test_address;
    uint32_t home_depth; /* as lp_depth_of_loop_home gives it */
    uint64_t entries, iterations;
    uint64_t instructions; /* of the loop's own code */
    LpCost inclusive;      /* with its calls; the time of its own code is an estimate */

    /* The costliest library function that it calls itself, outside its inner loops; or LP_NONE. */
    uint32_t library_function;
    uint64_t library_function_calls;
    LpCost library_function_cost;

    LpTable shares; /* LpLoopShare records; empty if the program had one thread */
} LpLoop;

typedef struct {
    LpLoop *loops; /* parents come before their children */
    uint32_t count;
    uint32_t *of_step; /* for each step of the index, the innermost loop around it, or LP_NONE */
} LpLoops;

/* Leaves out any object of which the profile mixes several builds. This may add the paths of source
   files to the profile's texts. */
LpLoops lp_find_loops(LpProfile *profile, const LpStepIndex *code);
void lp_loops_free(LpLoops *loops);

#endif
