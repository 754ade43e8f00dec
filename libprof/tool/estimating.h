/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sets up the estimate of native time that the metric has, if any: its prices, its models, and
   their view of the program. */
#ifndef LP_ESTIMATING_H
#define LP_ESTIMATING_H

void lp_start_estimating(void);

#endif
