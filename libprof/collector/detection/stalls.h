/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A stall is a wait that the program causes itself, and that a remedy would end. This module sums
   the stalls that the detectors see, as the ledger sums the waste of CPU time.

   Stalls are measured, so their figures differ from run to run. All times here are nanoseconds on
   the tool's clock. */
#ifndef LP_STALLS_H
#define LP_STALLS_H

#include "collector/detection/detector.h"

typedef struct {
    uint64_t from, to;   /* the period that the remedy would save */
    uint64_t amount;     /* a time, whose average the evidence shows as {duration} */
    const char *subject; /* as in LpWaste */
} LpStall;

/* `cause` is the call path on which the remedy would be applied. If threads are stalled at the same
   time, that time is saved only once. The subject is copied. */
void lp_note_stall(LpNode *cause, const LpDetector *detector, LpStall stall);

static inline uint64_t lp_end_of_call(const LpSystemCall *call)
{
    return call->began_ns + call->spent_ns;
}

/* Whether the call is a futex operation that waits for another thread, with no timeout. */
bool lp_awaits_thread(const LpSystemCall *call);

/* These two must hear of every system call, before any detector does. */
void lp_stalls_before_system_call(const LpSystemCall *call);
void lp_stalls_after_system_call(const LpSystemCall *call);

/* The time so far in which some thread has waited for something other than a thread. */
uint64_t lp_time_waited(void);

/* The time that the run would take without Valgrind, of which a stall's saving is a share. It is 0
   if no stall makes a finding. */
uint64_t lp_time_of_stalled_run(void);

void lp_stalls_export(LpExport *export);
void lp_stalls_clear(void);

#endif
