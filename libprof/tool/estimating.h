/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sets up the metric's estimate of native time, if it has one: the prices, the models, and the
   hooks that feed the models. */
#ifndef LP_ESTIMATING_H
#define LP_ESTIMATING_H

void lp_start_estimating(void);

#endif
