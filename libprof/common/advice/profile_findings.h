/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Findings that a kind draws from a finished profile: see `examine_profile` in kinds.h.

   A kind is given the call tree as it was recorded (see lp_as_recorded), so it finds the same in
   the summary at exit and in the command. Its finding covers its context with all that lies below,
   and the watched findings there are dropped.

   After a dump, and in a running process, the summary's profile has the tree but no line detail. */
#ifndef LP_PROFILE_FINDINGS_H
#define LP_PROFILE_FINDINGS_H

#include "common/advice/operations.h"
#include "common/profile/own_line.h"

typedef struct {
    /* As in a file, except that key.kind is ignored. key.context is the wasteful call path, and
       key.function that context's function. */
    LpFinding record;

    /* A finding stands on the user's line that leads to the context. For waste within the context's
       own code, such as a loop, this gives the line instead. */
    LpPlace place_within;

    /* For a use of a library's operation, these are its row, and the line that has been chosen. The
       finding covers the whole of the context's call. Otherwise `operation` is NULL. */
    const LpOperation *operation;
    LpOwnLine line_of_operation;
} LpProfileFinding;

/* A growing array. Start with {0}, and free `items` afterwards. */
typedef struct {
    LpProfileFinding *items;
    uint32_t count, capacity;
} LpProfileFindings;

void lp_add_profile_finding(LpProfileFindings *findings, LpProfileFinding finding);

/* For turning a cost into a finding's cost_ns or saving_ns. lp_native_pace reads all of the
   profile, so call it once. Only a profile with an estimate has system calls in its costs. */
typedef struct {
    LpEvent event;
    double ns_per_event;
} LpNativePace;

LpNativePace lp_native_pace(const LpProfile *profile);

static inline uint64_t lp_native_ns(LpNativePace pace, LpCost cost)
{
    return (uint64_t)((double)cost.of[pace.event] * pace.ns_per_event);
}

#endif
