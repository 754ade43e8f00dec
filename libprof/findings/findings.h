/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Looks for waste, and adds what it finds to each profile. None of it needs Valgrind. */
#ifndef LP_FINDINGS_H
#define LP_FINDINGS_H

#include "base/text.h"

/* To be called before any code runs. `texts` has the routines' names. */
void lp_observe_waste(const LpTexts *texts);

/* The native CPU time of which savings are shares. The stacks must have been settled. */
uint64_t lp_observed_time_ns(void);

#endif
