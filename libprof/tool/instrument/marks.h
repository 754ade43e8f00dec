/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes each block of the program's code leave a mark as it runs: see tool/threads/sampling.h. */
#ifndef LP_MARKS_H
#define LP_MARKS_H

#include "tool/code/objects.h"

/* Whether samples of the object's code could lead to a line of the user's. */
bool lp_wants_marks(const LpObject *object);

/* Adds the mark for the instructions that follow one another from the IMark at `index`. Valgrind
   unrolls a small loop within its block, and each round then needs a mark of its own. */
void lp_add_mark(IRSB *out, LpObject *object, const IRSB *in, Int index);

#endif
