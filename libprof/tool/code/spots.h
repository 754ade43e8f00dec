/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What kind of code lies at an address. */
#ifndef LP_SPOTS_H
#define LP_SPOTS_H

#include "collector/engine/guest.h"
#include "tool/code/objects.h"

LpGroup lp_group_at(LpObject *object, Addr address);

/* The code that control can reach from `address` without leaving its frame: the function, or for
   opaque code as much of its group as lies in one stretch. No stub is in it. */
LpRange lp_own_code(LpObject *object, LpGroup group, Addr address);

#endif
