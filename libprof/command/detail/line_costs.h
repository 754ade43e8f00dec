/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What each line of source costs, so that lines can be ranked. Every cost is on one line only. */
#ifndef LP_LINE_COSTS_H
#define LP_LINE_COSTS_H

#include "common/profile/profile.h"

/* The costs are in the profile's metric, without waiting. */
typedef struct {
    LpPlace key;
    uint64_t own;             /* in a metric of time, its function's, shared out by instructions */
    uint64_t called;          /* in the library and in system code, less their callbacks */
    uint64_t system;          /* the part of `called` that is in system code, such as std::sort */
    uint32_t system_function; /* where most of `system` went; valid if that is not 0 */
} LpLineCost;

/* Takes a presented profile, and a flag for each real function whose lines are to count. Without
   line detail, `own` is 0. The caller clears the table. */
LpTable lp_line_costs(const LpProfile *profile, const bool *functions);

#endif
