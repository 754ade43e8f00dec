/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/threads/sampling.h"

#include "collector/engine/frames.h"
#include "collector/engine/line_samples.h"
#include "tool/code/stretches.h"
#include "tool/support/options.h"

enum {
    /* A sample takes as long as some thousands of checks. So samples grow rarer as the run goes on,
       until they cost a long run next to nothing. */
    SAMPLES_OF_RUN_SO_FAR = 128,
    SHORTEST_INTERVAL = 4000,
    LONGEST_INTERVAL = 500000,

    /* A sample ends the time slice. This is the length of Valgrind's own, so threads take turns no
       more often than they would without samples. */
    SHORTEST_INTERVAL_OF_THREADS = 100000,

    FEWEST_SAMPLES = 16,
    COUNTER_OFFSET = offsetof(VexGuestArchState, host_EvC_COUNTER),
};

static uint64_t counted_checks, samples_in_part;
static UWord marks[LP_MARKS];

UWord *lp_mark_at(unsigned index)
{
    return &marks[index];
}

bool lp_takes_samples(void)
{
    return lp_options.findings && lp_options.detail == LP_DETAIL_FUNCTION;
}

/* The intervals vary, or else the samples would keep step with a loop and see one part of it. */
static uint64_t next_interval(bool is_only_thread)
{
    static uint32_t random;
    random = random * 1664525 + 1013904223;
    uint64_t shortest = is_only_thread ? SHORTEST_INTERVAL : SHORTEST_INTERVAL_OF_THREADS;
    uint64_t interval = counted_checks / SAMPLES_OF_RUN_SO_FAR;
    if (interval < shortest)
        interval = shortest;
    if (interval > LONGEST_INTERVAL)
        interval = LONGEST_INTERVAL;
    return interval + (interval / 4 * (random >> 16) >> 16);
}

static Int read_counter(ThreadId tid)
{
    Int counter;
    VG_(get_shadow_regs_area)(tid, (UChar *)&counter, 0, COUNTER_OFFSET, sizeof counter);
    return counter;
}

void lp_sampling_begin_turn(ThreadId tid, LpLineSampling *sampling, bool is_only_thread)
{
    /* The loader's work depends on the environment, so counting begins with the program's code. */
    if (!lp_has_stretches() || !lp_running.mask)
        return;
    if (!sampling->interval)
        sampling->interval = sampling->checks_left = next_interval(is_only_thread);
    if (!sampling->checks_left)
        VG_(memset)(marks, 0, sizeof marks);

    /* The core takes a lowered counter for checks that have passed. It must never be raised. */
    uint64_t wanted = sampling->checks_left ? sampling->checks_left : 1;
    Int allowed = read_counter(tid);
    if (wanted < (uint64_t)allowed) {
        allowed = (Int)wanted;
        VG_(set_shadow_regs_area)(tid, 0, COUNTER_OFFSET, sizeof allowed, (const UChar *)&allowed);
    }
    sampling->allowed = allowed;
}

static void take_sample(uint64_t weight)
{
    for (size_t i = 0; i < LP_MARKS; i++)
        if (marks[i])
            lp_sample_stretch((uint32_t)marks[i], weight);
    samples_in_part++;
}

void lp_sampling_end_turn(ThreadId tid, LpLineSampling *sampling)
{
    Int allowed = sampling->allowed;
    if (!allowed)
        return;
    sampling->allowed = 0;
    if (sampling->checks_left) {
        Int left = read_counter(tid); /* It is -1 after the check that ends a slice. */
        uint64_t passed = (uint64_t)(allowed - (left > 0 ? left : 0));
        sampling->checks_left -= passed;
        counted_checks += passed;
    } else {
        take_sample(sampling->interval);
        sampling->interval = 0;
    }
}

bool lp_has_enough_samples(void)
{
    return samples_in_part >= FEWEST_SAMPLES;
}

void lp_sampling_zero(void)
{
    samples_in_part = 0;
    lp_line_samples_zero();
}
