/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds and names the inner functions of libraries. */
#ifndef LP_INNER_FUNCTIONS_H
#define LP_INNER_FUNCTIONS_H

#include "collector/engine/inner_function.h"
#include "tool/code/objects.h"

/* The same function always gives the same result. Its bounds come from the unwind table, so they
   are known in a stripped library too. */
LpInnerFunction *lp_inner_function_around(LpObject *object, Addr address);

/* Gives the function its name, if it has none yet. Its object must still be loaded. */
void lp_name_inner_function(LpInnerFunction *function);

#endif
