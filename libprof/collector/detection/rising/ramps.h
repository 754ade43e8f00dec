/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds a ramp: a series of calls, or of passes of a loop, whose cost rises or falls steadily. The
   sum of such a series grows with the square of its length.

   The input is a list of running totals. A candidate is cut into five parts of equal length, and
   the average cost of one repeat is taken in each. The averages 100, 300, 500, 700 and 900 make a
   ramp. A step (100, 100, 900, 900, 900) and a warm-up (100, 800, 900, 900, 900) do not. */
#ifndef LP_RAMPS_H
#define LP_RAMPS_H

#include "common/base/host.h"

/* The repeats and their instructions, from the start of the run up to one moment. */
typedef struct {
    uint64_t repeats, cost;
} LpTotals;

typedef struct {
    uint32_t first, last; /* indexes of the totals */
    uint64_t repeats;     /* between those two */
    bool falls;
    bool is_exact;          /* it is so straight that chance can have no part in it */
    double lowest, highest; /* the cost of one repeat, at the two ends */

    /* These cover the whole series, which may hold many rounds of the ramp. The excess is the cost
       beyond `lowest` for each repeat. */
    uint64_t all_repeats, all_cost, excess;
} LpRamp;

/* Returns false unless ramps make up the series. The cost must change by at least `least_slope`
   instructions from one repeat to the next, which rules out a logarithm. */
bool lp_find_ramp(const LpTotals *totals, uint32_t count, double least_slope, LpRamp *ramp);

/* Whether most of a repeat's cost is there even at the ramp's cheap end. */
static inline bool lp_is_shallow(const LpRamp *ramp)
{
    return ramp->highest < 3 * ramp->lowest;
}

#endif
