/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Wall mode's estimate of the time that the program would take without Valgrind. This module prices
   its instructions and system calls. waits.c adds the waiting, and laps.c the page faults. */
#ifndef LP_NATIVE_TIME_H
#define LP_NATIVE_TIME_H

void lp_observe_native_time(void);

#endif
