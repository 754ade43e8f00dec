/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A comparison is a lineup of two profiles, OLD and NEW, in which NEW is judged against OLD. Only
   code that judges includes this file. What suits any number of profiles belongs in lineup/. */
#ifndef LP_COMPARISON_H
#define LP_COMPARISON_H

#include "command/analysis/lineup/lineup.h"

enum { LP_OLD, LP_NEW, LP_SIDES };

/* The result is negative if the figure shrank. */
static inline int64_t lp_growth(const uint64_t figure[LP_SIDES])
{
    return (int64_t)figure[LP_NEW] - (int64_t)figure[LP_OLD];
}

static inline uint64_t lp_size_of_change(const uint64_t figure[LP_SIDES])
{
    int64_t growth = lp_growth(figure);
    return (uint64_t)(growth < 0 ? -growth : growth);
}

#endif
