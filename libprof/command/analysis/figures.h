/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each function's self cost, inclusive cost and calls, in the profile's metric. */
#ifndef LP_COMMAND_ANALYSIS_FIGURES_H
#define LP_COMMAND_ANALYSIS_FIGURES_H

#include "common/profile/profile.h"

typedef struct {
    uint64_t self, inclusive, calls;
} LpFigures;

/* Returns each function's figures, from the arcs. The caller frees them. */
LpFigures *lp_function_figures(const LpProfile *profile);

#endif
