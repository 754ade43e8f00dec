/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a process learns of its children. */
#ifndef LP_CHILDREN_H
#define LP_CHILDREN_H

#include "collector/kernel/system_calls.h"

/* For a call that has succeeded. */
void lp_children_after_system_call(const LpSystemCall *call);

void lp_forget_children(void);

/* These two come before a program's last part is written, in this order. A parent learns which
   libraries its children used, and warns if one of them executed a program without the profiler. */
void lp_hear_from_children(void);
void lp_report_to_parent(bool executes_unprofiled);

#endif
