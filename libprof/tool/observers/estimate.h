/* SPDX-License-Identifier: GPL-2.0-or-later */
/* --metric=estimate: charges the running call for its system calls and for what the models find,
   and keeps each function's time by cause. */
#ifndef LP_OBSERVE_ESTIMATE_H
#define LP_OBSERVE_ESTIMATE_H

#include "collector/estimate/memory.h"

void lp_observe_estimate(void);

/* Charges the running call for what a model has found. */
LpPay lp_pay;

#endif
