/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes shapes, counts and projected figures for people, in ASCII. */
#ifndef LP_GROWTH_NOTATION_H
#define LP_GROWTH_NOTATION_H

#include "command/detail/growth/fit.h"
#include "common/base/format.h"

LpNumber lp_shape_text(LpShape shape); /* n, n log n, n^2, 1.62^n */

/* A simple formula for a count near the largest size: 3, n/2, 1.5n^2, 2 * log n. A count that rises
 * faster than `fastest` is taken to have a step. */
LpNumber lp_formula_text(const LpSizes *sizes, const LpSeries *count, LpShape fastest);

LpNumber lp_rough_count(double count); /* two digits: 0.5, 52,000, 3.1e15 */
LpNumber lp_rough_duration(double ns); /* 1.2 ms, 14 min, 3.5 days, over 100 years */
LpNumber lp_rough_share(double share); /* 46%, 0.3%, <0.1% */
LpNumber lp_size_text(double size);    /* 104,000 */

#endif
