/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/os/clock.h"

enum { NS_PER_SECOND = 1000000000, SHORTEST_CALIBRATION_NS = 2000000 };

LpClock lp_clock;

static uint64_t first_ns;

uint64_t lp_clock_monotonic(void)
{
    struct vki_timespec time;
    VG_(clock_gettime)(&time, VKI_CLOCK_MONOTONIC);
    return (uint64_t)time.tv_sec * NS_PER_SECOND + (uint64_t)time.tv_nsec - first_ns;
}

/* Reads the CPU's counter and the monotonic clock at the same moment. It keeps the quickest of a
   few tries, since that one was not interrupted. */
static uint64_t read_both(uint64_t *tick)
{
    uint64_t ns = 0, quickest = UINT64_MAX;
    for (int i = 0; i < 5; i++) {
        uint64_t before = lp_cpu_ticks(), now = lp_clock_monotonic();
        uint64_t taken = lp_cpu_ticks() - before;
        if (taken < quickest) {
            quickest = taken;
            *tick = before + taken / 2;
            ns = now;
        }
    }
    return ns;
}

void lp_clock_start(void)
{
    first_ns = read_both(&lp_clock.first_tick);
}

void lp_clock_calibrate(void)
{
    if (!lp_cpu_ticks_steadily())
        return;
    uint64_t ns, tick = 0;
    do
        ns = read_both(&tick);
    while (ns < SHORTEST_CALIBRATION_NS);
    double tick_ns = (double)ns / (double)(tick - lp_clock.first_tick);
    if (tick_ns < 1)
        lp_clock.tick_length = (uint32_t)(tick_ns * 0x1p32);
}

void lp_clock_give_up_ticks(void)
{
    lp_clock.tick_length = 0;
}

void lp_clock_count_time(void)
{
    lp_clock.is_counted = true;
}

void lp_clock_start_lap(uint64_t now)
{
    lp_clock.stopwatch.mark = now;
    lp_clock.stopwatch.debt = 0;
}

void lp_clock_add_overhead(uint64_t ns)
{
    lp_clock.stopwatch.overhead_ns += ns;
}

void lp_clock_end_overhead(uint64_t mask)
{
    uint64_t mark = lp_clock.stopwatch.mark;
    lp_clock_add_overhead(lp_time_since(&mark, lp_clock_now()) & mask);
    lp_clock_start_lap(mark);
}

void lp_clock_zero_overhead(void)
{
    lp_clock.stopwatch.overhead_ns = 0;
}

void lp_clock_set_probe_time(uint64_t ns)
{
    lp_clock.stopwatch.probe_ns = ns;
}
