/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells the sleeps of a polling loop from those that keep a pace.

   A polling loop does nothing but look and sleep, and always asks for the same length of sleep. A
   back-off, or a sleep until the next frame, varies its length. The loop looks in one of two ways.

   It asks the kernel. A system call finds no child or no input, the thread sleeps, and then the
   same call succeeds. The thread must have started a process or sent a request before. Otherwise
   the world outside sets the pace, and the run would end no sooner without the sleep.

   Or it reads memory that another thread changes. Such a look is not seen. But a turn that finds
   nothing runs the same few instructions each time, and does no more than read the clock. The loop
   must make such empty turns while other threads are busy, and go on only when they have come to
   rest. A rate limiter goes on after every sleep. */
#ifndef LP_POLLING_LOOPS_H
#define LP_POLLING_LOOPS_H

#include "collector/engine/tree.h"
#include "collector/kernel/system_calls.h"

/* The last sleep of one wait. The times are nanoseconds on the tool's clock. */
typedef struct {
    LpNode *sleep; /* NULL if no wait has ended */
    uint64_t asked_ns;
    uint64_t ready_at, woke_at;
} LpOversleep;

/* These hear of every system call, and return the wait that it shows to have ended. */
LpOversleep lp_polling_before_system_call(const LpSystemCall *call);
LpOversleep lp_polling_after_system_call(LpNode *node, const LpSystemCall *call);

/* Judges a path that sleeps, by all that the run has shown so far. */
bool lp_is_polling_loop(const LpNode *sleep);

void lp_polling_forget(void);

#endif
