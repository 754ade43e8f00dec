/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Valgrind presents a CPU with fewer extensions than the real one may have. A library that chooses
   its code by CPUID then runs a slower version than it does natively, and an estimate prices that
   slower version.

   This module warns of that if costly code lies near code for a hidden extension. Nearness is a
   good sign, because the versions of a function are usually written, and so linked, side by
   side. */
#ifndef LP_HIDDEN_FEATURES_H
#define LP_HIDDEN_FEATURES_H

#include "common/profile/events.h"

/* `estimate` is the event that holds the run's estimate of native time. */
void lp_observe_hidden_features(LpEvent estimate);

#endif
