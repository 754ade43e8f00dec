/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Chooses the calls to examine, and shows them to the mechanisms.

   A path is left alone until it has cost something. Its calls are then sampled in bursts, with gaps
   that grow with their number. Each sample stands for the calls in the gap before it. A path's
   budget grows with its own cost, so the whole overhead is a small part of the run. */
#ifndef LP_SAMPLER_H
#define LP_SAMPLER_H

#include "engine/frames.h"

extern const LpSampler lp_waste_sampler;

/* To be called when the watches are cleared. */
void lp_sampler_reset(void);

#endif
