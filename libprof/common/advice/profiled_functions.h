/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the findings ask about a function of a finished profile. */
#ifndef LP_PROFILED_FUNCTIONS_H
#define LP_PROFILED_FUNCTIONS_H

#include "common/advice/known_functions.h"
#include "common/profile/profile.h"

/* False for a function of the C library, even if --library has left that library out. */
bool lp_is_programs_own_code(const LpProfile *profile, uint32_t function);

/* The function's row in its library's table, or NULL if it has none. */
const LpKnownFunction *lp_row_of_function(const LpProfile *profile, uint32_t function);

/* Whether the function's row gives one of its arguments that role. */
bool lp_function_takes(const LpProfile *profile, uint32_t function, LpArgumentRole role);

#endif
