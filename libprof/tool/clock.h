/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Nanoseconds since the tool started. */
#ifndef LP_CLOCK_H
#define LP_CLOCK_H

#include "engine/stopwatch.h"
#include "tool/cpu.h"

typedef struct {
    uint64_t first_tick;
    uint32_t tick_length; /* in units of 2^-32 ns; 0 while the monotonic clock is used instead */
} LpClock;

extern LpClock lp_clock;
extern LpStopwatch lp_stopwatch;

void lp_clock_start(void);

/* Changes to the time-stamp counter, if that is steady. The later, the more exactly. */
void lp_clock_calibrate(void);

/* For a program that is about to make reading the counter a fault. */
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

#endif
