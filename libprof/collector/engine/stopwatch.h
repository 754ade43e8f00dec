/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Divides the running thread's time between the program and the probes that measure it. */
#ifndef LP_STOPWATCH_H
#define LP_STOPWATCH_H

#include "common/base/host.h"

typedef struct {
    uint64_t mark;     /* the time up to here is accounted for */
    uint64_t probe_ns; /* what one probe takes */
    uint64_t debt;     /* the probes' time that has yet to be taken off a lap */
    uint64_t overhead_ns;
} LpStopwatch;

/* A coarse clock can read less than a probe's time for one lap, and more for the next. So what
   cannot be taken off one lap is taken off the next, up to a bound in case the calibration is
   wrong.
 */
enum { LP_MOST_DEBT_NS = 100 };

/* All the time since the mark. The clocks of two cores may differ by a little. */
static inline uint64_t lp_time_since(uint64_t *mark, uint64_t now)
{
    uint64_t elapsed = now > *mark ? now - *mark : 0;
    *mark += elapsed;
    return elapsed;
}

/* Returns the time since the mark, less one probe. `mask` is all ones, or 0 to keep no account. */
static inline uint64_t lp_stopwatch_lap(LpStopwatch *watch, uint64_t now, uint64_t mask)
{
    uint64_t elapsed = lp_time_since(&watch->mark, now);
    uint64_t owed = watch->debt + watch->probe_ns;
    uint64_t paid = owed < elapsed ? owed : elapsed;
    watch->debt = owed - paid < LP_MOST_DEBT_NS ? owed - paid : LP_MOST_DEBT_NS;
    watch->overhead_ns += paid & mask;
    return elapsed - paid;
}

#endif
