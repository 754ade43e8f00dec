/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Memory is cleared that is clear already: it is fresh from the kernel or calloc, or barely used.
 */
#include "findings/guest_data.h"
#include "findings/mechanism.h"

enum { SHORTEST = 1024, SPOTS = 32, MOST_IN_USE = 1, SPOT_SIZE = 32 };

typedef struct {
    bool is_clear;
} State;

static bool is_in_use(uintptr_t address)
{
    uint8_t bytes[SPOT_SIZE], any = 0;
    if (!lp_copy_data(bytes, address, sizeof bytes))
        return true;
    for (size_t i = 0; i < sizeof bytes; i++)
        any |= bytes[i];
    return any;
}

static void enter(void *state, const LpSample *call)
{
    bool writes_zeros = call->known->arguments[1] != LP_IS_INT || !(uint8_t)call->arguments[1];
    unsigned in_use = writes_zeros && call->size >= SHORTEST ? 0 : SPOTS;
    for (size_t spot = 0; spot < SPOTS && in_use <= MOST_IN_USE; spot++)
        in_use += is_in_use(call->data + (size_t)call->size / SPOTS * spot);
    ((State *)state)->is_clear = in_use <= MOST_IN_USE;
}

static LpVerdict judge(void *state, const LpSample *call, const LpSample *previous)
{
    (void)previous;
    return (LpVerdict){
        .waste = {((State *)state)->is_clear ? lp_avoidable_time(call) : 0, call->size, NULL}};
}

const LpCallMechanism lp_cleared_twice = {LP_CLEARED_TWICE, sizeof(State), .enter = enter,
                                          .judge = judge};
