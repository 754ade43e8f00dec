/* SPDX-License-Identifier: GPL-2.0-or-later */
/* strncpy fills the rest of a roomy buffer with zeros. */
#include "findings/mechanism.h"

enum { LEAST_PADDING = 256, LEAST_SIZE_PER_LENGTH = 4 };

static LpVerdict judge(void *state, const LpSample *call, const LpSample *previous)
{
    (void)state, (void)previous;
    uint64_t padding = call->size - call->data_size;
    if (padding < LEAST_PADDING || call->data_size > call->size / LEAST_SIZE_PER_LENGTH)
        return (LpVerdict){0};
    return (LpVerdict){
        .waste = {lp_part_of(lp_avoidable_time(call), padding, call->size), padding, NULL}};
}

const LpCallMechanism lp_padding = {LP_PADDING, .judge = judge};
