/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes the routine for an address, under the right name. */
#ifndef LP_ROUTINES_H
#define LP_ROUTINES_H

#include "tool/code/objects.h"

/* Start-up relocation and lazy binding. */
LpRoutine *lp_loader_routine(void);

/* Past the limit on names, new ones share a routine. */
LpRoutine *lp_region_routine(const char *name, const LpSite *begin);

/* The name of the function that starts at `address`, or OBJECT+0xOFFSET if it has none. */
LpText lp_name_of_code(const LpObject *object, Addr address);

/* An IFUNC's resolver has chosen the code at `choice`, which has no public name of its own. */
void lp_note_ifunc_choice(LpObject *object, Addr resolver, Addr choice);

#endif
