/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Adds up the time that threads waited: for each lock, thread or line of the user's code. */
#ifndef LP_WAIT_TOTALS_H
#define LP_WAIT_TOTALS_H

#include "common/profile/own_line.h"

/* Flags that say how waits are grouped. For example, LP_BY_LOCK | LP_BY_THREAD gives a total for
   each thread that waited for each lock. */
typedef enum {
    /* Conditions, semaphores and barriers count as locks. Other waits are left out. */
    LP_BY_LOCK = 1,
    LP_BY_THREAD = 2,
    LP_BY_SITE = 4, /* Groups by the user's own line, and by the kind of wait. */
} LpWaitsBy;

typedef struct {
    /* Each member is set only for the groupings that its comment names, and is otherwise 0. */
    struct {
        uint32_t kind;     /* by lock or by site */
        uint32_t pid;      /* by lock, since each process has its own locks */
        LpText subject;    /* by lock */
        uint32_t thread;   /* by thread */
        uint32_t function; /* by site, as in LpOwnLine */
        LpPlace place;     /* by site */
    } key;
    uint64_t count, total_ns, longest_ns;
    uint64_t lock_ns; /* the part of the total whose kind is LP_WAIT_LOCK */
    uint32_t threads; /* how many threads waited */

    /* The record with the most time, and its line. A wait for a lock is preferred to any other
       kind. */
    const LpBlocked *chief;
    LpOwnLine line;

    /* The thread and the line of the longest single wait, which may not be those of `chief`. */
    uint32_t longest_thread;
    LpOwnLine longest_line;
} LpWaitTotal;

typedef struct {
    LpWaitTotal *totals; /* sorted by time on locks and then by total time, largest first */
    uint32_t count;
} LpWaitTotals;

/* `by` is a set of LpWaitsBy flags. To get lines within inlined code, expand the profile's frames
   first (inlining.h). The totals point into the profile, and the caller frees them with lp_free. */
LpWaitTotals lp_wait_totals(const LpProfile *profile, unsigned by);

#endif
