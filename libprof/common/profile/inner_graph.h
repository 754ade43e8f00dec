/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads a profile's inner calls as a call graph, for the file and for reports.

   The record at which a library call begins stands for the library function itself. Each of the
   other records is a call of an inner function. */
#ifndef LP_INNER_GRAPH_H
#define LP_INNER_GRAPH_H

#include "common/profile/profile.h"

/* Viewers treat functions of one name as one. So an inner function has this after its name if the
   program calls a library function of that name too, as when fopen calls malloc. */
#define LP_INNER_MARK "'inner"

/* Returns that library function, or LP_NONE if the inner function needs no mark. */
uint32_t lp_called_namesake(const LpProfile *profile, LpText object, LpText name);

/* For each inner call, the instructions that ran in it and in all that it called within the
   library. A recursive call has none. The caller frees the array. */
uint64_t *lp_inclusive_of_inner_calls(const LpProfile *profile);

#endif
