/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells whether a program's items merely get longer, from the sizes in the sampled calls that
   allocate, fill or copy them. Such calls are too cheap for a ramp to show in their cost. */
#ifndef LP_ITEM_SIZES_H
#define LP_ITEM_SIZES_H

#include "collector/detection/rising/ramps.h"
#include "collector/detection/sample.h"

void lp_note_item_size(const LpSample *call);

/* Whether some other call path, at any time, had sizes that could account for the node's ramp. */
bool lp_item_sizes_follow(const LpNode *node, const LpRamp *ramp);

void lp_item_sizes_clear(void);

#endif
