/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The figures of one program at several sizes. The profiles are summed, and each call path and each
   loop of the sum gets its figures at every size. All indexes and texts are those of the sum. */
#ifndef LP_GROWTH_MEASURES_H
#define LP_GROWTH_MEASURES_H

#include "command/detail/growth/source_loops.h"

/* Times are estimates of native time, in nanoseconds. Measured times are never used, so that the
   result does not depend on the machine's speed or load. */
typedef struct {
    LpSeries instructions, code_ns; /* `code_ns` leaves out the system calls */
    LpSeries system_calls, bytes, kernel_ns;
} LpWorkDone;

typedef struct {
    LpSeries calls;       /* including recursive ones */
    LpSeries outer_calls; /* without them */
    LpWorkDone self;

    /* Where the parent makes the call. */
    LpFoundLine site;
    uint32_t loop; /* the innermost source loop around the call, or LP_NONE */
    uint64_t address;

    /* Foreign code is judged as a whole. For a context in such code, this is the context by which
       the code was entered. For any other context it is LP_NONE. */
    uint32_t entry;
} LpMeasuredContext;

typedef struct {
    LpSeries calls, instructions;
    uint32_t context_count;
    LpPlace recursive_call; /* the place where it most often calls itself; or line 0 */
    uint64_t recursive_calls;
} LpMeasuredFunction;

typedef struct {
    LpSizes sizes;
    LpProfile sum;
    bool has_line_detail;
    LpOwnLines lines;
    LpSourceLoops loops;
    LpMeasuredContext *contexts;
    LpMeasuredFunction *functions;
    LpSeries total_instructions, total_ns;
} LpMeasures;

/* `profiles` has a profile for each size, and they must all have one metric. The result must not be
   moved. */
void lp_measure_sizes(LpMeasures *measures, const LpSizes *sizes, const LpProfile *profiles);
void lp_measures_free(LpMeasures *measures);

void lp_add_work_done(LpWorkDone *sum, const LpWorkDone *part);

static inline const LpContext *lp_summed_context(const LpMeasures *measures, uint32_t context)
{
    return lp_table_at(&measures->sum.contexts, context);
}

#endif
