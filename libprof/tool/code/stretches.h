/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The straight stretches of the program's code that Valgrind has translated, each with a number.
   A stretch leaves its number behind as it runs, so that a sample can tell what ran. */
#ifndef LP_STRETCHES_H
#define LP_STRETCHES_H

#include "tool/code/objects.h"

/* Returns the stretch's number, which is never 0. `sizes` are those of its instructions. The same
   address gives the same number, however often it is translated. */
uint32_t lp_stretch_number(LpObject *object, Addr start, const uint8_t *sizes, uint8_t count);

bool lp_has_stretches(void);

/* Credits each of the stretch's instructions with this many executions. */
void lp_sample_stretch(uint32_t number, uint64_t executions);

#endif
