/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/calibration/processor.h"

#include <string.h>
#include <sys/mman.h>

#include "collector/estimate/cache.h"
#include "collector/estimate/pages.h"

/* These are averages over real programs, which no test loop can measure. They were fitted to the
   workloads that docs/estimate.md names. The two shares are below 1 because a real program does
   other work during part of each wait for memory. */
static const double cycles_per_instruction = 0.4, cycles_per_predicted_instruction = 0.32;
static const double cycles_added_for_floating_point = 0.6;
static const double share_of_far_miss = 0.6, share_of_prefetch = 0.3;

/* Keeps the compiler from predicting a value, or from optimising it away. */
#define HIDE(value) __asm__ volatile("" : "+r"(value))

enum { NEAR_SIZE = 4 << 20, FAR_SIZE = 32 << 20, STEP = LP_LINE_SIZE / sizeof(uint32_t) };

static uint64_t next_random(uint64_t state)
{
    return state * 6364136223846793005U + 1442695040888963407U;
}

/* Measures one CPU cycle, in nanoseconds. Each step takes one cycle on any CPU, and depends on the
   step before. */
static double time_cycle(void)
{
    enum { PAIRS = 8 };
    uintptr_t value = 1, other = 3;
    HIDE(other);
    double ns = LP_TIME_OF(200000, {
        _Pragma("GCC unroll 8") for (int pair = 0; pair < PAIRS; pair++)
        {
            value ^= other;
            HIDE(value);
            value += other;
            HIDE(value);
        }
    });
    return ns / (2 * PAIRS);
}

static double time_branches(uint64_t mask)
{
    uint64_t state = 1;
    HIDE(mask);
    return LP_TIME_OF(200000, {
        state = next_random(state);
        if (state & mask)
            HIDE(state);
    });
}

static double time_division(void)
{
    uint32_t value = 1, divisor = 7;
    HIDE(divisor);
    return LP_TIME_OF(100000, {
        value = ~value / divisor;
        HIDE(value);
    });
}

static void time_instructions(LpTimings *timings)
{
    static char block[16 << 10];
    static int shared;
    double cycle = time_cycle();
    timings->of[LP_PRICE_INSTRUCTION] = cycle * cycles_per_instruction;
    timings->of[LP_PRICE_PREDICTED_INSTRUCTION] = cycle * cycles_per_predicted_instruction;
    timings->of[LP_PRICE_MISPREDICTION] = 2 * (time_branches(UINT64_C(1) << 63) - time_branches(0));
    timings->of[LP_PRICE_ATOMIC] =
        LP_TIME_OF(100000, __atomic_fetch_add(&shared, 1, __ATOMIC_SEQ_CST));
    timings->of[LP_PRICE_FLOATING_POINT] = cycle * cycles_added_for_floating_point;
    timings->of[LP_PRICE_DIVISION] = time_division();
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    size_t half = sizeof block / 2;
    timings->of[LP_PRICE_REPEATED_BYTE] =
        LP_TIME_OF(4000, copy(block, block + half, half)) / (double)half;
}

/* Each cache line of the arena holds the index of the next, in one random cycle through all the
   lines. */
static uint32_t *new_arena(size_t size)
{
    uint32_t *arena = lp_map_memory(size);
    uint64_t state = 1;
    for (size_t line = 1; line < size / LP_LINE_SIZE; line++) {
        state = next_random(state);
        uint32_t *earlier = &arena[(state >> 32) % line * STEP];
        arena[line * STEP] = *earlier;
        *earlier = (uint32_t)(line * STEP);
    }
    return arena;
}

static double time_misses(const uint32_t *arena)
{
    uint32_t at = 0;
    return LP_TIME_OF(100000, {
        at = arena[at];
        HIDE(at);
    });
}

static void time_cache(LpTimings *timings)
{
    uint32_t *arena = new_arena(NEAR_SIZE), sum = 0;
    timings->of[LP_PRICE_NEAR_MISS] = time_misses(arena);
    munmap(arena, NEAR_SIZE);
    arena = new_arena(FAR_SIZE);
    timings->of[LP_PRICE_FAR_MISS] = share_of_far_miss * time_misses(arena);
    timings->of[LP_PRICE_PREFETCH] = share_of_prefetch * LP_TIME_OF(FAR_SIZE / LP_LINE_SIZE, {
                                         sum += arena[i * STEP];
                                         HIDE(sum);
                                     });
    munmap(arena, FAR_SIZE);
}

static void time_pages(LpTimings *timings)
{
    enum { PAGES = 4096, SIZE = PAGES * LP_PAGE_SIZE };
    volatile char *memory = lp_map_memory(SIZE);
    timings->of[LP_PRICE_WRITE_FAULT] = LP_TIME_OF(PAGES, memory[i * LP_PAGE_SIZE] = 1);
    timings->of[LP_PRICE_UNMAPPED_PAGE] = LP_TIME_OF(1, munmap((void *)memory, SIZE)) / PAGES;
    memory = lp_map_memory(SIZE);
    timings->of[LP_PRICE_READ_FAULT] = LP_TIME_OF(PAGES, (void)memory[i * LP_PAGE_SIZE]);
    munmap((void *)memory, SIZE);
}

void lp_time_processor(LpTimings *timings)
{
    time_instructions(timings);
    time_cache(timings);
    time_pages(timings);
}
