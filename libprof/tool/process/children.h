/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a process learns of its children. */
#ifndef LP_CHILDREN_H
#define LP_CHILDREN_H

#include "collector/kernel/system_calls.h"

/* The system call must have succeeded. */
void lp_children_after_system_call(const LpSystemCall *call);

void lp_forget_children(void);

/* Call these two, in this order, before a program's last part is written. Through them a parent
   learns which libraries its children used. It also warns if a child executed a program without the
   profiler. */
void lp_hear_from_children(void);
void lp_report_to_parent(bool executes_unprofiled);

#endif
