/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A block is freed before its path makes the next, so one block could serve them all. */
#include "findings/mechanism.h"

static LpVerdict judge(void *state, const LpSample *call, const LpSample *previous)
{
    (void)state, (void)previous;
    return (LpVerdict){{call->is_released ? call->time : 0, call->size, NULL},
                       .saved_uses = LP_RELEASES_IT};
}

const LpCallMechanism lp_short_lived = {LP_SHORT_LIVED, .judge = judge};
