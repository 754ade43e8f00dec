/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One buffer is moved along by a small step, again and again, as to drop its front. */
#include "findings/mechanism.h"

enum { SHORTEST = 512, LEAST_SIZE_PER_STEP = 8 };

static LpVerdict judge(void *state, const LpSample *call, const LpSample *previous)
{
    (void)state;
    uintptr_t to = call->arguments[0];
    uint64_t step = lp_distance(to, call->arguments[1]);
    if (!previous || call->size < SHORTEST || !step || step > call->size / LEAST_SIZE_PER_STEP)
        return (LpVerdict){0};
    uintptr_t before = previous->arguments[0];
    bool is_same_buffer = to < before + previous->size && before < to + call->size;
    return (LpVerdict){.waste = {is_same_buffer ? lp_avoidable_time(call) : 0, call->size, NULL}};
}

const LpCallMechanism lp_shifting = {LP_SHIFTING, .judge = judge};
