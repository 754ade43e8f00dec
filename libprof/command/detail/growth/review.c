/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/growth/review.h"

#include <math.h>

#include "command/detail/growth/chain.h"

/* Some hash tables let their chains reach about this length before they grow. */
#define SHORTEST_STEEP_LOOP 10

/* How far the two readings may differ, if nothing repeats the inner end. */
#define STEADY_WITHOUT_REPEATER 0.1

static LpDoubt doubt_about(const LpSizes *sizes, const LpPiece *piece, const LpGrowthChain *chain)
{
    const LpLink *inner = &chain->links[chain->inner];
    LpFit passes = lp_fit(sizes, &inner->passes);
    bool is_counted = inner->kind != LP_LINK_INSTRUCTIONS;
    if (passes.is_exact)
        return LP_NO_DOUBT;
    if (is_counted && lp_order_of(passes.shape) < LP_STEEP_ORDER)
        return LP_DOUBT_STEEPENS;
    if (is_counted && lp_last_of(sizes, &inner->passes) <
                          SHORTEST_STEEP_LOOP * lp_last_of(sizes, &inner->entries))
        return LP_DOUBT_IS_SHORT;

    /* One loop with a steep count is more often due to uneven input than to the program. Foreign
       code may well have both ends within it. */
    bool is_lone_loop =
        inner->kind == LP_LINK_LOOP && lp_repeater_of(chain, sizes, chain->inner) == LP_NONE;
    bool is_steady = fabs(passes.last_reading - passes.first_reading) <= STEADY_WITHOUT_REPEATER;
    return is_lone_loop && !is_steady && piece->fit.shape.kind != LP_GROWS_EXPONENTIALLY
               ? LP_DOUBT_STEEPENS
               : LP_NO_DOUBT;
}

void lp_review_steep_pieces(const LpMeasures *measures, LpPieces *pieces)
{
    for (uint32_t i = 0; i < pieces->count; i++) {
        LpPiece *piece = &pieces->items[i];
        if (lp_order_of(piece->fit.shape) < LP_STEEP_ORDER)
            continue;
        LpGrowthChain chain = lp_explain_piece(measures, piece);
        LpDoubt doubt = doubt_about(&measures->sizes, piece, &chain);
        lp_free(chain.links);
        if (!doubt)
            continue;
        piece->fit.doubt = doubt;
        piece->fit.shape = (LpShape){.kind = LP_GROWS_LINEARLY};
        piece->curve = lp_curve_through(&measures->sizes, &piece->work, piece->fit.shape);
    }
}
