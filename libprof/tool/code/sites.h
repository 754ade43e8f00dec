/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One record for each instruction that calls, or jumps to other code. */
#ifndef LP_SITES_H
#define LP_SITES_H

#include "tool/code/objects.h"

/* Returns the same record each time, however often the instruction is translated or its object is
   loaded. Past the limit on sites, all generated code shares one record, whose `return_to` may be
   that of another call. Such a call is still unwound correctly, by its stack pointer. */
LpSite *lp_site_at(LpObject *object, LpGroup group, Addr address);

/* Sets a site's `moves_stack`. A jump that moves the stack never shares its record. */
void lp_site_note_stack_move(LpObject *object, LpGroup group, Addr address, bool moves_stack);

/* The record that the returns of some stretch of code share. */
LpSite *lp_site_of_returns(LpObject *object, LpGroup group, LpRange own_code);

#endif
