/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The source line of an instruction. */
#ifndef LP_PLACES_H
#define LP_PLACES_H

#include "tool/support/strings.h"

LpPlace lp_place_of(Addr address);

#endif
