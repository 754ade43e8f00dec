/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Observes each library call's cost, for a histogram and the longest, and the bytes it handles. */
#ifndef LP_CALL_STATS_H
#define LP_CALL_STATS_H

#include "collector/engine/observer.h"

void lp_observe_call_stats(void);

/* The histogram's bucket for a cost: the number of bits that it needs. */
static inline uint32_t lp_bucket_of(uint64_t cost)
{
    return cost ? 64 - (uint32_t)__builtin_clzll(cost) : 0;
}

#endif
