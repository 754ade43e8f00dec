/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The figures of a thread and of a wait, for the summary, the commands and the page.
   Each is FIGURE(member, heading, format, name in the page). The member is also its key in CSV and
   JSON. */
#ifndef LP_SUMMARY_COLUMNS_H
#define LP_SUMMARY_COLUMNS_H

#include "profile/profile.h"

#define LP_THREAD_FIGURES(FIGURE)                                                                  \
    FIGURE(instructions, "Instructions", lp_grouped, "instructions")                               \
    FIGURE(library_calls, "Lib.Calls", lp_grouped, "libraryCalls")                                 \
    FIGURE(running_ns, "Running", lp_duration, "runningNs")                                        \
    FIGURE(kernel_ns, "In kernel", lp_duration, "kernelNs")                                        \
    FIGURE(lock_wait_ns, "On locks", lp_duration, "lockWaitNs")

/* These stand alone, because the tables of waits put them in different orders. */
#define LP_WAIT_COUNT(FIGURE) FIGURE(count, "Count", lp_grouped, "count")
#define LP_WAIT_TOTAL(FIGURE) FIGURE(total_ns, "Total", lp_duration, "totalNs")
#define LP_WAIT_LONGEST(FIGURE) FIGURE(longest_ns, "Longest", lp_duration, "longestNs")
#define LP_WAIT_FIGURES(FIGURE) LP_WAIT_COUNT(FIGURE) LP_WAIT_TOTAL(FIGURE) LP_WAIT_LONGEST(FIGURE)

/* Threads are listed by this, largest first. */
static inline uint64_t lp_thread_weight(const LpProfile *profile, const LpThread *thread)
{
    return lp_metrics[profile->metric].includes_waits
               ? thread->running_ns + thread->kernel_ns + thread->lock_wait_ns
               : thread->instructions;
}

#endif
