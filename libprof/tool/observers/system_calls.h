/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Counts each function's system calls, by their error. */
#ifndef LP_SYSTEM_CALLS_H
#define LP_SYSTEM_CALLS_H

void lp_observe_system_calls(void);

#endif
