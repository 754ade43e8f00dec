/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The waits in which a thread really was blocked, each at the user's own line. */
#ifndef LP_REAL_WAITS_H
#define LP_REAL_WAITS_H

#include "common/profile/profile.h"

/* False if a part of the profile is older than `blocked` records. */
bool lp_knows_real_waits(const LpProfile *profile);

/* A table of LpWait, without addresses, which the caller clears. Where the real waits are not
   known, it has every call that could have waited. */
LpTable lp_real_waits(const LpProfile *profile);

#endif
