/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Samples the inner functions in which library calls spend their instructions.

   A sample is due at every few thousandth instruction of a thread. The thread's count of
   instructions is compared with that point wherever control leaves an inner function, and at the
   end of the thread's turn. If the point has been passed since the last such comparison, it lay in
   the function that is being left.

   No clock takes part, so the same run gives the same samples. */
#ifndef LP_INNER_SAMPLES_H
#define LP_INNER_SAMPLES_H

#include "collector/engine/export.h"
#include "collector/engine/inner_function.h"

/* The samples that fell in one inner function on one call path. */
typedef struct {
    struct {
        LpNode *call;
        const LpInnerFunction *inner;
    } key;
    uint64_t samples, instructions;

    /* The moment of the first sample. */
    struct {
        const struct LpStack *stack;
        uint64_t clock;                /* the instructions that had run on that stack */
        uint64_t sampled_instructions; /* what lp_sampled_instructions gave before it */
    } first;
} LpInnerTally;

/* Returns the table of LpInnerTally, which is in the order of their first samples. */
const LpTable *lp_inner_tallies(void);

/* The instructions that all the samples stand for. */
uint64_t lp_sampled_instructions(void);

/* Counts of instructions wrap around on a 32-bit CPU, so only their difference has a meaning. */
static inline bool lp_has_passed(uintptr_t counter, uintptr_t point)
{
    return (intptr_t)(counter - point) > 0;
}

/* The running thread's count of instructions has passed the point `due`. The instructions that have
   not been charged yet end in `function`, which is NULL outside the libraries. Returns the next
   point. */
uintptr_t lp_take_inner_samples(const LpInnerFunction *function, uintptr_t counter, uintptr_t due);

void lp_export_inner_samples(LpExport *export);
void lp_inner_samples_zero(void);

#endif
