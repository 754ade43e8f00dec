/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows the system calls by which a process changes what it may reach. */
#ifndef LP_RIGHTS_H
#define LP_RIGHTS_H

#include "collector/kernel/system_calls.h"

void lp_rights_before_system_call(const LpSystemCall *call);

/* The system call must have succeeded. */
void lp_rights_after_system_call(const LpSystemCall *call);

#endif
