/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Memory is cleared that is clear already: it is fresh from the kernel or calloc, or barely used.
 */
#include "findings/guest_data.h"
#include "findings/mechanism.h"
#include "findings/mechanisms/cleared_blocks.h"

enum { SHORTEST = 1024, LARGE = 64 << 10, MOST_IN_USE = 1, SPOT_SIZE = 32 };

typedef struct {
    bool is_clear;
} State;

static void enter(void *state, const LpSample *call)
{
    bool writes_zeros = call->known->arguments[1] != LP_IS_INT || !(uint8_t)call->arguments[1];
    ((State *)state)->is_clear =
        writes_zeros && call->size >= SHORTEST &&
        !lp_has_more_in_use(call->data, (size_t)call->size, SPOT_SIZE, MOST_IN_USE);
}

static LpVerdict judge(void *state, const LpSample *call, const LpSample *previous)
{
    (void)previous;
    if (!((State *)state)->is_clear)
        return (LpVerdict){0};
    if (call->size >= LARGE)
        lp_remember_cleared_block(call);
    return (LpVerdict){.waste = {lp_avoidable_time(call), call->size, NULL}};
}

const LpCallMechanism lp_cleared_twice = {LP_CLEARED_TWICE, sizeof(State), .enter = enter,
                                          .judge = judge};
