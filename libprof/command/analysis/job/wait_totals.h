/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Adds up the time that threads waited: for each lock, thread or line of the user's code. */
#ifndef LP_WAIT_TOTALS_H
#define LP_WAIT_TOTALS_H

#include "common/profile/own_line.h"

/* What keeps totals apart. LP_BY_LOCK | LP_BY_THREAD gives the threads that waited for each lock.
 */
typedef enum {
    LP_BY_LOCK = 1, /* or condition, semaphore or barrier; other waits are left out */
    LP_BY_THREAD = 2,
    LP_BY_SITE = 4, /* the user's own line, and the kind of wait */
} LpWaitsBy;

typedef struct {
    /* The members that were not asked for are 0. */
    struct {
        uint32_t kind;     /* by lock or by site */
        uint32_t pid;      /* by lock: each process has its own */
        LpText subject;    /* by lock */
        uint32_t thread;   /* by thread */
        uint32_t function; /* by site, as in LpOwnLine */
        LpPlace place;     /* by site */
    } key;
    uint64_t count, total_ns, longest_ns;
    uint64_t lock_ns; /* the part of the total whose kind is LP_WAIT_LOCK */
    uint32_t threads; /* how many waited */

    /* The record with the most time, on a lock if any is, and its line. */
    const LpBlocked *chief;
    LpOwnLine line;

    /* The thread and the line of the longest single wait, which may not be those of `chief`. */
    uint32_t longest_thread;
    LpOwnLine longest_line;
} LpWaitTotal;

typedef struct {
    LpWaitTotal *totals; /* the most time on locks first, and then the most time */
    uint32_t count;
} LpWaitTotals;

/* `by` is of LpWaitsBy. Lines in inlined code need a presented profile (inlining.h). The totals
   point into the profile, and the caller frees them with lp_free. */
LpWaitTotals lp_wait_totals(const LpProfile *profile, unsigned by);

#endif
