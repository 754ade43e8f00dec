/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One record for each instruction that calls, or jumps to other code. */
#ifndef LP_SITES_H
#define LP_SITES_H

#include "tool/code/objects.h"

/* The same record each time, however often the instruction is translated or its object loaded.
   Past the limit, generated code shares one, whose `return_to` may be another call's. Such a call
   is still unwound by its stack pointer. */
LpSite *lp_site_at(LpObject *object, LpGroup group, Addr address);

/* Sets `moves_stack`. A jump that does so never shares its record. */
void lp_site_note_stack_move(LpObject *object, LpGroup group, Addr address, bool moves_stack);

/* The record that the returns of some stretch of code share. */
LpSite *lp_site_of_returns(LpObject *object, LpGroup group, LpRange own_code);

#endif
