/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Works out what each line of source costs, so that lines can be ranked. No cost is counted on more
   than one line. */
#ifndef LP_LINE_COSTS_H
#define LP_LINE_COSTS_H

#include "common/profile/profile.h"

/* The costs are in the profile's metric, without waiting. */
typedef struct {
    LpPlace key;
    /* The cost of the line's own code. Time is known only for a whole function, so it is shared
       among the lines by their instructions. */
    uint64_t own;
    uint64_t called; /* the cost of its calls to libraries and system code, without callbacks */
    uint64_t system; /* the part of `called` that is in system code, such as std::sort */
    /* the callee with most of `system`; valid only if `system` is not 0 */
    uint32_t system_function;
} LpLineCost;

/* The profile's inlined frames must have been expanded. `functions` flags the real functions whose
   lines count. Without line detail, `own` is 0. The caller clears the table. */
LpTable lp_line_costs(const LpProfile *profile, const bool *functions);

#endif
