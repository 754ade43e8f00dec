/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Samples the program's own code, to find the lines on which a function spends its instructions.

   Valgrind ends a thread's time slice by a counter, which it checks and lowers at each backward or
   computed jump. Between two checks the code only runs forwards, so no stretch of it runs twice.
   A sample is one such window. The marks are cleared, the counter is set to allow a single check,
   and afterwards the marks name all the stretches that ran. If N checks have passed since the last
   sample, each of those stretches is credited with N executions.

   No clock takes part, so the same run gives the same samples. */
#ifndef LP_SAMPLING_H
#define LP_SAMPLING_H

#include "tool/support/valgrind_api.h"

/* A mark is a word in which a stretch stores its number. One thread runs for a whole sample, so
   all threads share the marks. */
enum { LP_MARKS = 128 };
UWord *lp_mark_at(unsigned index);

/* Each thread has one, which starts zeroed. */
typedef struct {
    uint64_t interval;    /* the checks from the last sample to the next; 0 until sampling begins */
    uint64_t checks_left; /* when it is 0, the thread's next turn is the sample */
    Int allowed;          /* the counter at the start of the present turn, or 0 */
} LpLineSampling;

/* Line detail has exact counts instead. */
bool lp_takes_samples(void);

/* To be called as the running thread enters the program's code, and after it has left it. */
void lp_sampling_begin_turn(ThreadId tid, LpLineSampling *sampling, bool is_only_thread);
void lp_sampling_end_turn(ThreadId tid, LpLineSampling *sampling);

/* Whether the present part of the run has enough samples for them to mean something. */
bool lp_has_enough_samples(void);

void lp_sampling_zero(void);

#endif
