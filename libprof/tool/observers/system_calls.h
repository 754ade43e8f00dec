/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Counts the system calls on each path, by their name, error and subject. */
#ifndef LP_SYSTEM_CALLS_H
#define LP_SYSTEM_CALLS_H

void lp_observe_system_calls(void);

#endif
