/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Notes the backward jumps in the program's own code, and counts those that may close an outer
   loop: see collector/detection/rising/back_edges.h. */
#ifndef LP_LOOP_PASSES_H
#define LP_LOOP_PASSES_H

#include "tool/code/objects.h"

/* To be called at the first instruction of a block of the program's code. */
void lp_count_loop_passes(IRSB *out, LpObject *object, const IRSB *in);

#endif
