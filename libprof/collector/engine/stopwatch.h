/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Divides the running thread's time between the program and the probes that measure it. A lap is
   the time between two probes. For example, if a lap takes 50 ns and a probe takes 8 ns, the
   program is charged 42 ns, and 8 ns is overhead. */
#ifndef LP_STOPWATCH_H
#define LP_STOPWATCH_H

#include "common/base/host.h"

typedef struct {
    uint64_t mark;     /* the time up to which all is accounted for, in ns */
    uint64_t probe_ns; /* what one probe takes */
    uint64_t debt;     /* probe time, in ns, that has yet to be subtracted from a lap */
    uint64_t overhead_ns;
} LpStopwatch;

/* A coarse clock can show less than a probe's time for one lap, and more for the next. So what
   cannot be subtracted from one lap is subtracted from the next. This limit on that debt guards
   against a wrong calibration. */
enum { LP_MOST_DEBT_NS = 100 };

/* Returns the time since the mark, and moves the mark. The clocks of two cores may differ a little,
   so `now` may be earlier than the mark. */
static inline uint64_t lp_time_since(uint64_t *mark, uint64_t now)
{
    uint64_t elapsed = now > *mark ? now - *mark : 0;
    *mark += elapsed;
    return elapsed;
}

/* Returns the time since the mark, less the time of one probe. `mask` is all ones to count the
   probe's time as overhead, or 0 not to. */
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
