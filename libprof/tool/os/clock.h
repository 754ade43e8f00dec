/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Nanoseconds since the tool started, and how many of them were Valgrind's and our own overhead. */
#ifndef LP_CLOCK_H
#define LP_CLOCK_H

#include "collector/engine/stopwatch.h"
#include "common/cpu/cpu.h"
#include "tool/support/valgrind_api.h"

/* Only this module changes lp_clock. */
typedef struct {
    uint64_t first_tick;
    uint32_t tick_length; /* in units of 2^-32 ns; 0 while the monotonic clock is used instead */
    bool is_counted;      /* time is one of the run's events */
    LpStopwatch stopwatch;
} LpClock;

extern LpClock lp_clock;

void lp_clock_start(void);
void lp_clock_count_time(void);

/* Switches to the CPU's time-stamp counter, if that is steady. The later this is called, the more
   exact the calibration is. */
void lp_clock_calibrate(void);

/* Switches back to the monotonic clock. Call it if the program is about to make reading the counter
   fault (PR_SET_TSC). */
void lp_clock_give_up_ticks(void);

uint64_t lp_clock_monotonic(void);

static inline uint64_t lp_clock_now(void)
{
    if (LP_UNLIKELY(!lp_clock.tick_length))
        return lp_clock_monotonic();
    uint64_t ticks = lp_cpu_ticks() - lp_clock.first_tick;
    return (ticks >> 32) * lp_clock.tick_length +
           ((ticks & UINT32_MAX) * lp_clock.tick_length >> 32);
}

/* Returns the program's nanoseconds since the last lap. `mask` is all ones to count the probe's
   time as overhead, or 0 not to. */
static inline uint64_t lp_clock_lap(uint64_t mask)
{
    return lp_stopwatch_lap(&lp_clock.stopwatch, lp_clock_now(), mask);
}

void lp_clock_start_lap(uint64_t now);
void lp_clock_add_overhead(uint64_t ns);

/* Counts the time since the last lap as overhead, and starts a new lap. `mask` is as above. */
void lp_clock_end_overhead(uint64_t mask);

void lp_clock_zero_overhead(void);
void lp_clock_set_probe_time(uint64_t ns);

#endif
