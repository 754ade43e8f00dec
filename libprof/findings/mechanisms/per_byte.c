/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A tight loop pays for a lock, a format or a general routine with each byte. */
#include "findings/mechanism.h"

enum { MOST_BYTES = 2, LONGEST_PAUSE = 500 };

static LpVerdict judge(void *state, const LpSample *call, const LpSample *previous)
{
    (void)state;
    if (!previous || call->pause > LONGEST_PAUSE || !call->size || call->size > MOST_BYTES)
        return (LpVerdict){0};
    return (LpVerdict){.waste = {lp_avoidable_time(call), call->size, NULL}};
}

const LpCallMechanism lp_per_byte = {LP_PER_BYTE, .judge = judge};
