/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Moves the instructions and the self cost that have no line to their lines. */
#ifndef LP_POSITIONS_H
#define LP_POSITIONS_H

#include "common/profile/profile.h"

/* Gives line 0 for an address of which nothing new is known. */
typedef LpPlace LpPlacer(void *context, uint32_t function, uint64_t address);

/* The functions must have their files and lines already. Their self costs do not change. */
void lp_place_positions(LpProfile *profile, LpPlacer *place_at, void *context);

#endif
