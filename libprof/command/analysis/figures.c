/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/figures.h"

/* A function's inclusive cost is the sum over the calls to it, in which a recursion counts once.
   Nothing calls a root, so a root's inclusive cost is its self cost plus the cost of the calls that
   it makes. */
LpFigures *lp_function_figures(const LpProfile *profile)
{
    uint32_t count = profile->functions.count;
    LpFigures *figures = lp_allocate(count, sizeof *figures);
    uint64_t *below = lp_allocate(count, sizeof *below);
    LP_EACH (const LpArc, arc, &profile->arcs) {
        uint64_t cost = lp_profile_metric(profile, arc->inclusive);
        figures[arc->key.callee].calls += arc->calls;
        figures[arc->key.callee].inclusive += cost;
        below[arc->key.caller] += cost;
    }
    for (uint32_t i = 0; i < count; i++) {
        const LpFunction *function = lp_profile_function(profile, i);
        figures[i].self = lp_profile_metric(profile, function->self) + function->inner_instructions;
        if (!figures[i].inclusive)
            figures[i].inclusive = figures[i].self + below[i];
        if (figures[i].inclusive < figures[i].self)
            figures[i].inclusive = figures[i].self;
        if (function->kind == LP_LIBRARY && !profile->foreign && !function->is_inner)
            figures[i].calls = function->self.of[LP_LIBRARY_CALLS];
    }
    lp_free(below);
    return figures;
}
