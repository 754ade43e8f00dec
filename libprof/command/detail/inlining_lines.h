/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the lines that ran by calling an inlined function. All the instructions of `y = twice(x);`
   may belong to the lines of twice, and then only the debug information shows that this one ran. */
#ifndef LP_INLINING_LINES_H
#define LP_INLINING_LINES_H

#include "common/profile/profile.h"

/* Adds a record for each such line of the flagged functions to a table whose key is an LpPlace.
   An object whose debug information is gone adds none. The profile may gain texts. */
void lp_add_inlining_lines(LpTable *lines, LpProfile *profile, const bool *functions);

#endif
