/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Observes what the system calls that can block were waiting for, and for how long. */
#ifndef LP_WAITS_H
#define LP_WAITS_H

void lp_observe_waits(void);

#endif
