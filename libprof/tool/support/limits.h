/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Limits on the things that a program can create without end: names of regions, and generated
   code. */
#ifndef LP_LIMITS_H
#define LP_LIMITS_H

#include "common/base/host.h"

typedef enum {
    LP_REGION_NAMES,
    LP_GENERATED_FUNCTIONS,
    LP_GENERATED_SITES,
    LP_GENERATED_BLOCKS
} LpLimit;

#define LP_OTHER_REGIONS "(other regions)"
#define LP_OTHER_GENERATED_CODE "(other generated code)"

/* Counts one more item. Past the limit it returns false, and the profile gets a warning. */
bool lp_limit_admits(LpLimit limit);

#endif
