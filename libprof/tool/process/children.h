/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds out whether the process's children executed programs without the profiler. */
#ifndef LP_CHILDREN_H
#define LP_CHILDREN_H

#include "tool/support/valgrind_api.h"

void lp_note_child(Int pid);
void lp_forget_children(void);
void lp_warn_of_unprofiled_children(void);

#endif
