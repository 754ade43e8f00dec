/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What kind of code lies at an address. */
#ifndef LP_SPOTS_H
#define LP_SPOTS_H

#include "collector/engine/guest.h"
#include "tool/code/objects.h"

LpGroup lp_group_at(LpObject *object, Addr address);

/* Returns the code that control can reach from `address` without leaving its frame. For program
   code that is the function. For opaque code it is as much of the group as lies in one stretch. The
   range holds no stub. */
LpRange lp_own_code(LpObject *object, LpGroup group, Addr address);

#endif
