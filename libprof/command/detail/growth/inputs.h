/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gets a profile for each size, and checks that together they can show growth. */
#ifndef LP_GROWTH_INPUTS_H
#define LP_GROWTH_INPUTS_H

#include "command/detail/growth/measures.h"

typedef struct {
    const LpSizes *sizes;
    char **operands; /* a command that ends with NULL, or the name of a profile for each size */
    bool runs_command;
} LpGrowthInputs;

/* On failure this prints why and returns false. Otherwise the caller frees the measures. */
bool lp_measure_inputs(LpMeasures *measures, const LpGrowthInputs *inputs);

#endif
