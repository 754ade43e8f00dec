/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Decides whether a piece of advice is good enough to be shown by default.

   The advice is true either way. But a list is worth reading only if its reader would act on nearly
   all of it. So advice is held back if it saves too little for the work that its remedy takes, or
   if the profile leaves it open whether the remedy fits the place. */
#ifndef LP_HOLDS_H
#define LP_HOLDS_H

#include "common/advice/advice.h"

/* Returns LP_NOT_HELD, LP_HELD_AS_MINOR or LP_HELD_AS_DOUBTFUL. `total_ns` is the run's time. */
LpHold lp_hold_by_merit(const LpProfile *profile, const LpAdvice *advice, uint64_t total_ns);

#endif
