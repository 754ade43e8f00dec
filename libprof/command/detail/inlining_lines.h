/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the lines that ran only by calling an inlined function. All the instructions of `y =
   twice(x);` may belong to the lines of `twice`. Only the debug information then shows that the
   calling line ran. */
#ifndef LP_INLINING_LINES_H
#define LP_INLINING_LINES_H

#include "common/profile/profile.h"

/* Adds a record to `lines`, a table whose key is an LpPlace, for each such line of the flagged
   functions. Nothing is added for an object whose debug information is gone. This may add texts to
   the profile. */
void lp_add_inlining_lines(LpTable *lines, LpProfile *profile, const bool *functions);

#endif
