/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Figures on single library calls: their costs and the bytes that they handle. */
#ifndef LP_CALL_STATS_H
#define LP_CALL_STATS_H

#include "engine/routine.h"

enum { LP_BUCKETS = 65 };

typedef struct LpCallStats {
    const struct LpByteRule *rule; /* NULL if the function handles no bytes that we know of */
    uint64_t longest, bytes;
    uint64_t buckets[LP_BUCKETS];
} LpCallStats;

LpCallStats *lp_call_stats_new(const char *function_name);
void lp_call_stats_zero(LpCallStats *stats);

/* On entry, returns a note of the arguments, or 0 if the call can handle no bytes. */
uintptr_t lp_call_stats_enter(LpCallStats *stats, uintptr_t sp);

/* On return, counts the bytes that the note and the result tell. */
void lp_call_stats_return(LpCallStats *stats, uintptr_t note);

static inline void lp_call_stats_add(LpCallStats *stats, uint64_t cost)
{
    stats->buckets[cost ? 64 - __builtin_clzll(cost) : 0]++;
    if (cost > stats->longest)
        stats->longest = cost;
}

#endif
