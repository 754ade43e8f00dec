/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Questions about the user's function that holds a use of an operation. The function is taken on
   one call path, and may be real or inlined. Any of its lines identifies it. */
#ifndef LP_USER_FUNCTIONS_H
#define LP_USER_FUNCTIONS_H

#include "common/advice/operation_uses.h"

/* These step through the contexts that the function calls, and end with LP_NONE. They include the
   calls from whatever is inlined into it. */
uint32_t lp_first_call_from(const LpOperationUses *uses, LpUserLine function);
uint32_t lp_next_call_from(const LpOperationUses *uses, LpUserLine function, uint32_t previous);

/* Finds the user's line that calls the function. Returns false if there is none, as for main. */
bool lp_find_calling_line(const LpOperationUses *uses, LpUserLine function, LpUserLine *line);

/* Whether the function is small, and repeats no calls but those of this entry. A single call
   may be the dynamic loader's, to bind the entry's symbol. */
bool lp_only_wraps_entry(const LpOperationUses *uses, LpUserLine function, uint32_t entry);

/* Whether the function is called at least `times` times. Nothing counts the calls of an inlined
   function, so that is taken to run as often as the other calls that its caller makes. */
bool lp_is_called_often(const LpOperationUses *uses, LpUserLine function, uint64_t times);

/* The work of the entries that tear down the use's row, on the lines of the use's own function. */
LpWork lp_teardown_beside(const LpOperationUses *uses, const LpOperationUse *use);

/* The time of the function's own code, without its calls. Samples give that of an inlined one. */
uint64_t lp_own_time(const LpOperationUses *uses, LpUserLine function);

#endif
