/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Draws a cause's time against the size, beside that of the rest of the program. Both axes are
   logarithmic, so a power is a straight line whose slope is its order. */
#ifndef LP_GROWTH_PLOT_H
#define LP_GROWTH_PLOT_H

#include <stdio.h>

#include "command/detail/growth/causes.h"

/* Writes an svg element. The page's style sheet gives it its colours. */
void lp_write_plot(FILE *stream, const LpGrowth *growth, const LpGrowthCause *cause);

#endif
