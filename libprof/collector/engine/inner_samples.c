/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/engine/inner_samples.h"

#include "collector/engine/stacks.h"

enum {
    /* Samples grow rarer as the run goes on, until they cost a long run nothing. */
    SAMPLES_OF_RUN_SO_FAR = 2048,
    SHORTEST_INTERVAL = 3000,
    LONGEST_INTERVAL = 1000000,
};

static LpTable tallies = LP_TABLE_OF(LpInnerTally);
static uint64_t sampled_instructions;

/* The intervals vary, or else the samples would keep step with a loop and see one part of it. */
static uintptr_t next_interval(void)
{
    static uint32_t random;
    random = random * 1664525 + 1013904223;
    uint64_t interval = sampled_instructions / SAMPLES_OF_RUN_SO_FAR;
    if (interval < SHORTEST_INTERVAL)
        interval = SHORTEST_INTERVAL;
    if (interval > LONGEST_INTERVAL)
        interval = LONGEST_INTERVAL;
    return (uintptr_t)(interval + (interval / 2 * (random >> 16) >> 16));
}

/* How many points, from `due` on, the count has passed. */
static uintptr_t points_passed(uintptr_t counter, uintptr_t due, uintptr_t interval)
{
    return lp_has_passed(counter, due) ? (counter - due - 1) / interval + 1 : 0;
}

static void add_samples(const LpInnerFunction *function, uint64_t samples, uint64_t instructions,
                        uintptr_t counter)
{
    LpInnerTally wanted = {.key = {lp_running_node(), function}};
    LpInnerTally *tally = lp_table_get(&tallies, &wanted.key);
    if (!tally->samples) {
        tally->first.stack = lp_running.stack;
        tally->first.clock = lp_running.clock.of[LP_INSTRUCTIONS] + (counter - lp_running.counter);
        tally->first.sampled_instructions = sampled_instructions;
    }
    tally->samples += samples;
    tally->instructions += instructions;
    sampled_instructions += instructions;
}

const LpTable *lp_inner_tallies(void)
{
    return &tallies;
}

uint64_t lp_sampled_instructions(void)
{
    return sampled_instructions;
}

uintptr_t lp_take_inner_samples(const LpInnerFunction *function, uintptr_t counter, uintptr_t due)
{
    /* The instructions up to the last charge ran before this library call began or resumed. */
    uintptr_t interval = next_interval();
    due += points_passed(lp_running.counter, due, interval) * interval;

    uintptr_t samples = points_passed(counter, due, interval);
    if (samples && function && lp_running.mask && lp_running.top->node->routine->kind == LP_LIBRARY)
        add_samples(function, samples, samples * interval, counter);
    return due + samples * interval;
}

void lp_export_inner_samples(LpExport *export)
{
    LP_EACH (const LpInnerTally, tally, &tallies) {
        LpInnerSample wanted = {.key = {lp_export_function(export, tally->key.call->routine),
                                        lp_export_text(export, tally->key.inner->object),
                                        lp_export_text(export, tally->key.inner->name)}};
        LpInnerSample *record = lp_table_get(&export->profile->inner_samples, &wanted.key);
        record->samples += tally->samples;
        record->instructions += tally->instructions;
    }
}

void lp_inner_samples_zero(void)
{
    lp_table_clear(&tallies);
    sampled_instructions = 0;
}
