/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where each thread's time went, with waiting set apart from work. */
#ifndef LP_THREAD_TIMES_H
#define LP_THREAD_TIMES_H

#include "common/profile/profile.h"

/* The four times do not overlap. The first two are work, and the other two are waiting. In a
   profile without `blocked` records, idle_ns is 0. */
typedef struct {
    uint64_t running_ns, kernel_ns;
    uint64_t lock_ns; /* waiting for a mutex or another lock */
    uint64_t idle_ns; /* any other wait: a condition, a join, a sleep, input... */
} LpThreadTimes;

/* Returns the times by thread. The caller frees them. */
LpThreadTimes *lp_thread_times(const LpProfile *profile);

/* A thread's work, in wall mode as time and otherwise as instructions. */
uint64_t lp_thread_work(const LpProfile *profile, const LpThreadTimes *times, uint32_t thread);

/* The threads' indexes, those that did the most work first. The caller frees them. */
uint32_t *lp_busiest_threads(const LpProfile *profile, const LpThreadTimes *times);

/* Whether a wait is on a lock, a condition, a semaphore or a barrier. Such waits make up an
   LpThread's lock_wait_ns. All other waits are part of its kernel_ns. */
static inline bool lp_is_on_object(LpWaitKind kind)
{
    return kind <= LP_WAIT_BARRIER;
}

#endif
