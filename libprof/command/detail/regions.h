/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A region, which the program marks with LIBPROF_REGION_BEGIN, appears as a function in the call
   graph. But its code belongs to the function that began it. */
#ifndef LP_REGIONS_H
#define LP_REGIONS_H

#include "common/profile/profile.h"

/* Returns, for each function, the function that holds its code. That is the function itself, unless
   it is a region. The caller frees the result. */
uint32_t *lp_code_holders(const LpProfile *profile);

#endif
