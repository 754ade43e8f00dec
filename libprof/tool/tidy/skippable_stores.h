/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the stores of the instruction pointer and of the stack pointer that only a fault can see,
   and puts the markers of collector/host_code/register_notes.h in their place. */
#ifndef LP_SKIPPABLE_STORES_H
#define LP_SKIPPABLE_STORES_H

#include "collector/host_code/register_notes.h"
#include "tool/support/valgrind_api.h"

/* The block's expressions are trees. The caller sets the guest address in `markers`. */
void lp_mark_skippable_stores(IRSB *block, LpMarkers *markers);

#endif
