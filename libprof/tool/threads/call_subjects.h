/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds out what a system call works on, before the kernel or another thread can change that. */
#ifndef LP_CALL_SUBJECTS_H
#define LP_CALL_SUBJECTS_H

#include "collector/kernel/system_calls.h"

/* Sets the call's subject (its path or descriptor), and the members that depend on it. The subject
   lasts until the thread's next system call. */
void lp_describe_system_call(LpSystemCall *call);

/* Adds what is known only once the call has its result. */
void lp_describe_result(LpSystemCall *call);

#endif
