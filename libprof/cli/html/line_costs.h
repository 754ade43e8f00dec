/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What each line of source costs, so that the lines of all files can be ranked. */
#ifndef LP_LINE_COSTS_H
#define LP_LINE_COSTS_H

#include "profile/profile.h"

/* Both are in the profile's metric. */
typedef struct {
    LpPlace key;
    uint64_t own;    /* in a metric of time, its function's, shared out by instructions */
    uint64_t called; /* in the library and in system code, less their callbacks */
} LpLineCost;

/* Takes a presented profile with line detail. The caller clears the table. */
LpTable lp_line_costs(const LpProfile *profile);

#endif
