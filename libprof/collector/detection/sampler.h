/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Chooses the library calls to examine, and shows them to the detectors.

   A call path is left alone until it has cost 10 microseconds. Its calls are then sampled in bursts
   of consecutive calls, with gaps that grow with the number of calls so far. The samples of a burst
   stand for the calls in the gap before it. For example, after 6,000 calls a gap is 1,000 to 2,000
   calls long, and each of the 8 judged calls that follow stands for 125 to 250.

   Each path has a budget for this work, which grows with the path's own cost. So the overhead stays
   a small part of the run. The one exception is a detector's `needs_every_call`. */
#ifndef LP_SAMPLER_H
#define LP_SAMPLER_H

#include "collector/engine/frames.h"

extern const LpSampler lp_waste_sampler;

/* To be called when the watches are cleared. */
void lp_sampler_reset(void);

#endif
