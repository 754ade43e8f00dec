/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The steep causes of growth as a SARIF log, which a code review can show on their lines. */
#ifndef LP_GROWTH_SARIF_H
#define LP_GROWTH_SARIF_H

#include "command/detail/growth/causes.h"

/* A cause that fails the gate is an error. `max_order` is 0 if there is no gate. */
void lp_print_growth_sarif(const LpGrowth *growth, double max_order);

#endif
