/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The waits in which a thread really was blocked, each at the user's own line. */
#ifndef LP_REAL_WAITS_H
#define LP_REAL_WAITS_H

#include "common/profile/profile.h"

/* Returns false if some part of the profile is from a release that wrote no `blocked` records. */
bool lp_knows_real_waits(const LpProfile *profile);

/* Returns a table of LpWait, without addresses, which the caller clears. If the real waits are not
   known, the table has every call that could have waited. */
LpTable lp_real_waits(const LpProfile *profile);

#endif
