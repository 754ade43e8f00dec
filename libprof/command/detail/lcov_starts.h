/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Chooses the start line that an lcov tracefile gives for each function.

   lcov 1 cannot read a function's last line, so none is written. lcov 2 then treats the functions
   that start on one line as a group, which owns every line up to the next group. It stops with an
   error if a group was called but none of its lines ran, or the reverse. A function that is nested
   in another can break that rule, so it is given the start line of a neighbouring group. No count
   changes. genhtml 2.5 also needs each start to be a line that has code. */
#ifndef LP_LCOV_STARTS_H
#define LP_LCOV_STARTS_H

#include "command/detail/coverage.h"

/* Takes one file's functions and lines, both sorted. Returns a line for each function, or 0 where
   lcov would accept none. The caller frees the result. */
uint32_t *lp_lcov_starts(const LpCoveredFunction *functions, uint32_t function_count,
                         const LpCoveredLine *lines, uint32_t line_count);

#endif
