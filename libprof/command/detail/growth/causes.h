/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The causes of a program's growth. A cause is the sum of the pieces that have one inner end: a
   loop, say, with its own code and all that it calls, on every path where it grows steeply. */
#ifndef LP_GROWTH_CAUSES_H
#define LP_GROWTH_CAUSES_H

#include "command/detail/growth/chain.h"

enum { LP_MOST_OTHER_ENDS = 3 };

/* A cause matters, and so can fail the gate, if it has this share of the time at the chosen size.
 */
#define LP_SHARE_THAT_MATTERS 0.05

typedef struct {
    uint32_t number;     /* the `cause` of its pieces */
    LpGrowthChain chain; /* that of the piece which costs most at the chosen size */
    LpFit fit;           /* of that piece too */
    LpLink other_ends[LP_MOST_OTHER_ENDS]; /* the outer ends of other paths */
    uint32_t other_end_count;
    bool has_release;
    LpLink release; /* where the same loop frees what the cause has made */
    LpSeries ns;
    double projected_ns; /* at the chosen size */
    double takeover;     /* the size from which it costs more than all else; 0 if there is none */
    bool is_doubtful;    /* It may grow faster than its fit, by enough to matter. */
} LpGrowthCause;

typedef struct {
    const LpMeasures *measures;
    double at; /* the chosen size */
    LpPieces pieces;
    LpGrowthCause *causes; /* those that are worth showing, costliest at the chosen size first */
    uint32_t count;
    double projected_ns, projected_instructions; /* of the whole program */
    double gentle_ns; /* the part of `projected_ns` that grows no faster than n log n */
} LpGrowth;

LpGrowth lp_find_causes(const LpMeasures *measures, double at);
void lp_growth_free(LpGrowth *growth);

typedef struct {
    double cause, rest;
} LpSplitTime;

/* The estimated time, at any size, of a cause and of the rest of the program. */
LpSplitTime lp_split_time_at(const LpGrowth *growth, const LpGrowthCause *cause, double size);

static inline bool lp_is_steep(const LpGrowthCause *cause)
{
    return lp_order_of(cause->fit.shape) >= LP_STEEP_ORDER;
}

static inline double lp_share_now(const LpGrowth *growth, const LpGrowthCause *cause)
{
    const LpMeasures *measures = growth->measures;
    return lp_last_of(&measures->sizes, &cause->ns) /
           lp_last_of(&measures->sizes, &measures->total_ns);
}

static inline double lp_share_projected(const LpGrowth *growth, const LpGrowthCause *cause)
{
    return cause->projected_ns / growth->projected_ns;
}

/* Whether the cause fails a gate: it grows faster than the order, and it matters. If such causes
   matter only together, the costliest of them fails. */
bool lp_exceeds_order(const LpGrowth *growth, const LpGrowthCause *cause, double order);

#endif
