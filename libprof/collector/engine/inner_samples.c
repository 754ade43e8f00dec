/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/engine/inner_samples.h"

#include "collector/engine/frames.h"

enum {
    /* Samples grow rarer as the run goes on, until they cost a long run nothing. */
    SAMPLES_OF_RUN_SO_FAR = 2048,
    SHORTEST_INTERVAL = 3000,
    LONGEST_INTERVAL = 1000000,
};

typedef struct {
    struct {
        LpRoutine *called;
        const LpInnerFunction *inner;
    } key;
    uint64_t samples, instructions;
} Share;

static LpTable shares = LP_TABLE_OF(Share);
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

uintptr_t lp_take_inner_samples(const LpInnerFunction *function, uintptr_t counter, uintptr_t due)
{
    /* The instructions up to the last charge ran before this library call began or resumed. */
    uintptr_t interval = next_interval();
    due += points_passed(lp_running.counter, due, interval) * interval;

    uintptr_t samples = points_passed(counter, due, interval);
    LpRoutine *called = lp_running.top->node->routine;
    if (samples && function && lp_running.mask && called->kind == LP_LIBRARY) {
        Share *share = lp_table_get(&shares, &(Share){.key = {called, function}}.key);
        share->samples += samples;
        share->instructions += samples * interval;
        sampled_instructions += samples * interval;
    }
    return due + samples * interval;
}

void lp_export_inner_samples(LpExport *export)
{
    LP_EACH (const Share, share, &shares) {
        LpInnerSample wanted = {.key = {lp_export_function(export, share->key.called),
                                        lp_export_text(export, share->key.inner->object),
                                        lp_export_text(export, share->key.inner->name)}};
        LpInnerSample *record = lp_table_get(&export->profile->inner_samples, &wanted.key);
        record->samples += share->samples;
        record->instructions += share->instructions;
    }
}

void lp_inner_samples_zero(void)
{
    lp_table_clear(&shares);
    sampled_instructions = 0;
}
