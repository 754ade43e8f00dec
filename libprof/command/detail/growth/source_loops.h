/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The loops of the machine code, gathered into the loops that the user wrote.

   The compiler may inline a recursive function into itself, which makes nested copies of its loop.
   No copy grows evenly, but their sum does, so they are one source loop. So are the nested loops of
   one inlined call of system code. */
#ifndef LP_GROWTH_SOURCE_LOOPS_H
#define LP_GROWTH_SOURCE_LOOPS_H

#include "command/detail/growth/fit.h"
#include "command/detail/growth/own_lines.h"
#include "command/detail/loops.h"

typedef struct {
    uint32_t function;
    uint32_t parent; /* the source loop around this one, or LP_NONE */
    uint64_t address;
    LpFoundLine where;
    bool is_recursion; /* It holds copies of itself. */
    LpSeries entries, passes;
    LpSeries instructions; /* without those of inner source loops */
    LpSeries repeats;      /* of instructions with a `rep` prefix, which are loops too */
} LpSourceLoop;

typedef struct {
    uint32_t first, end;
} LpLoopRange;

typedef struct {
    LpStepIndex code;
    LpLoops machine;
    uint32_t *of_machine_loop; /* the source loop that each machine loop belongs to */
    LpSourceLoop *loops;       /* a function's loops follow one another, parents first */
    uint32_t count;
    LpLoopRange *of_function;
    LpSeries *repeats_outside; /* for each function, the repeats outside its loops */
} LpSourceLoops;

/* `sum` is the sum of the profiles of all sizes, so that the loops are the same at every size. This
   adds the loops' source frames to it, and then starts `lines`, which the caller frees. */
LpSourceLoops lp_find_source_loops(LpProfile *sum, LpOwnLines *lines);

/* Counts the loops in the profile of one size. `functions` maps its functions to the sum's. */
void lp_count_source_loops(LpSourceLoops *loops, unsigned size, const LpProfile *profile,
                           const uint32_t *functions);

/* The innermost source loop around one of the steps in `loops->code`, or LP_NONE. */
uint32_t lp_source_loop_around(const LpSourceLoops *loops, const LpStep *step);

void lp_source_loops_free(LpSourceLoops *loops);

#endif
