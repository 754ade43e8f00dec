/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Adds one profile in memory to another, as the reader adds a file. */
#ifndef LP_SUM_H
#define LP_SUM_H

#include "common/profile/profile.h"

/* Adds the records of `part`, and leaves the sum's metric, detail and flags alone. Nothing is
   looked up by key in `part`, so its keys may have been changed in place. Records that then have
   the same key are merged. */
void lp_add_profile(LpProfile *sum, const LpProfile *part);

#endif
