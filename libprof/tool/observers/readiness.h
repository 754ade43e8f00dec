/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a system call on a descriptor had anything to wait for. That tells a real wait from one
   for the CPU and the big lock, where the count of a thread's sleeps cannot. */
#ifndef LP_READINESS_H
#define LP_READINESS_H

#include "collector/kernel/timeouts.h"

typedef enum { LP_MAY_BLOCK, LP_IS_READY, LP_CANNOT_BLOCK } LpReadiness;

/* Call this as the system call begins. */
LpReadiness lp_readiness_of(const LpSystemCall *call, const LpTimeout *timeout);

/* Whether a call that has read nothing from a disk had nothing else to wait for either. */
bool lp_needed_no_wait(const LpSystemCall *call, LpReadiness readiness);

/* Whether the call is on a pipe, a socket or a device, or has opened one. */
bool lp_involves_special_file(const LpSystemCall *call);

#endif
