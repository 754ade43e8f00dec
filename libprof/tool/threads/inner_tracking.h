/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps track of the inner function that each thread runs within a library call. */
#ifndef LP_INNER_TRACKING_H
#define LP_INNER_TRACKING_H

#include "collector/engine/inner_calls.h"
#include "tool/support/valgrind_api.h"

/* The word of a thread's shadow registers that holds the point at which its next sample is due: see
   collector/engine/inner_samples.h. */
enum { LP_INNER_DUE_OFFSET = 7 * VG_WORDSIZE };

void lp_observe_inner_functions(void);

/* Instrumented code calls this when the running thread's count of instructions has passed that
   point. */
void lp_sample_inner_function(LpInnerFunction *function, UWord counter);

/* With --inside, instrumented code calls this whenever control leaves an inner function. `transfer`
   is an LpInnerTransfer. */
void lp_follow_inner_function(LpInnerFunction *function, UWord transfer, UWord counter, Addr sp);

/* To be called when the running thread has left the program's code, before it is charged. */
void lp_inner_end_turn(ThreadId tid);

#endif
