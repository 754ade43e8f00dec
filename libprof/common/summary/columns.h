/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The figures of a thread and of a wait, for the summary, the commands and the page. Each is
   FIGURE(member, heading, format, name in the page). The member's name is also the figure's key in
   CSV and JSON. */
#ifndef LP_SUMMARY_COLUMNS_H
#define LP_SUMMARY_COLUMNS_H

#include "common/profile/profile.h"

#define LP_THREAD_COUNTS(FIGURE)                                                                   \
    FIGURE(instructions, "Instructions", lp_grouped, "instructions")                               \
    FIGURE(library_calls, "Lib.Calls", lp_grouped, "libraryCalls")
#define LP_THREAD_FIGURES(FIGURE)                                                                  \
    LP_THREAD_COUNTS(FIGURE)                                                                       \
    FIGURE(running_ns, "Running", lp_duration, "runningNs")                                        \
    FIGURE(kernel_ns, "In kernel", lp_duration, "kernelNs")                                        \
    FIGURE(lock_wait_ns, "On locks", lp_duration, "lockWaitNs")

/* The members of an LpThreadTimes. Reports for people show these instead of the times in
   LpThread. */
#define LP_THREAD_TIMES(FIGURE)                                                                    \
    FIGURE(running_ns, "Running", lp_duration, "runningNs")                                        \
    FIGURE(kernel_ns, "In kernel", lp_duration, "busyKernelNs")                                    \
    FIGURE(lock_ns, "On locks", lp_duration, "contendedNs")                                        \
    FIGURE(idle_ns, "Idle", lp_duration, "idleNs")

/* Each of these has a macro of its own, because the tables of waits put them in different
   orders. */
#define LP_WAIT_COUNT(FIGURE) FIGURE(count, "Count", lp_grouped, "count")
#define LP_WAIT_TOTAL(FIGURE) FIGURE(total_ns, "Total", lp_duration, "totalNs")
#define LP_WAIT_LONGEST(FIGURE) FIGURE(longest_ns, "Longest", lp_duration, "longestNs")
#define LP_WAIT_FIGURES(FIGURE) LP_WAIT_COUNT(FIGURE) LP_WAIT_TOTAL(FIGURE) LP_WAIT_LONGEST(FIGURE)

#endif
