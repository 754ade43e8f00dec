/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Moves the instructions and the self cost that were recorded without a line to the lines that a
   debug file gives. */
#ifndef LP_POSITIONS_H
#define LP_POSITIONS_H

#include "common/profile/profile.h"

/* Returns the place of an address, or line 0 if the debug file does not know it. */
typedef LpPlace LpPlacer(void *context, uint32_t function, uint64_t address);

/* The functions must have their files and lines already. Their self costs do not change. */
void lp_place_positions(LpProfile *profile, LpPlacer *place_at, void *context);

#endif
