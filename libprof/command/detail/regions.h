/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A region is a function in the call graph, but its code is that of the function that began it. */
#ifndef LP_REGIONS_H
#define LP_REGIONS_H

#include "common/profile/profile.h"

/* For each function, the one that holds its code, which is itself unless it is a region. The caller
 * frees the result. */
uint32_t *lp_code_holders(const LpProfile *profile);

#endif
