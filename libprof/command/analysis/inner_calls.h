/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Puts the calls that --inside has followed into a loaded profile's tree and graph, for a report.

   Each inner function becomes a function, with arcs and contexts below the library call that caused
   it. No function's self cost changes, so the total and the flat table stay as they are. The result
   must not be written or merged. */
#ifndef LP_REPORTED_INNER_CALLS_H
#define LP_REPORTED_INNER_CALLS_H

#include "common/profile/profile.h"

/* Adds only the functions, so that they can be looked up by name. */
void lp_add_inner_functions(LpProfile *profile);

/* Also chooses the inner function that has the name of a chosen library function, such as
   malloc'inner with malloc. */
void lp_choose_inner_namesakes(LpProfile *profile, bool *chosen);

/* Adds the functions, arcs and contexts. If inlined frames are expanded, that must come first. */
void lp_expand_inner_calls(LpProfile *profile);

#endif
