/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A watch is what the findings keep for one call path. A path gets one when it makes a system call
   or becomes worth sampling.

   All times here are estimates of native CPU time, in picoseconds. */
#ifndef LP_WATCHES_H
#define LP_WATCHES_H

#include "collector/engine/frames.h"
#include "common/advice/known_functions.h"

typedef struct {
    LpNode *node;
    const LpKnownFunction *row; /* of the path's function; NULL if it has none */
    uint64_t system_calls, system_time;
    uint64_t latest_system_call; /* the moment at which it ended: see pauses.h */

    /* The page faults that the path has caused, by getting fresh memory for other code to touch.
       This is a part of `system_time`. */
    uint64_t fault_time;
    uint64_t fault_charges_seen; /* for lp_time_of_call */

    /* Each round of a `rep movs` or `rep stos` counts as an instruction, but takes less time. The
       discounts are the excess: of all calls, and of call number `last_repeating_call` alone. */
    uint64_t discount, last_discount, last_repeating_call;

    uint64_t judged_samples;
    uint64_t represented_calls; /* the calls that those samples stand for */

    /* The sampler's state, in one allocated block. It is NULL before the first sample. */
    struct LpPathSampling *sampling;
} LpWatch;

/* `texts` has the routines' names. */
void lp_watches_init(const LpTexts *texts);

const char *lp_name_of_routine(const LpRoutine *routine);

/* The routine's row in its library's table, or NULL if it has none. */
const LpKnownFunction *lp_row_of_routine(const LpRoutine *routine);

/* Finds or adds the node's watch, which lasts until lp_watches_clear. */
LpWatch *lp_watch(LpNode *node);
LpWatch *lp_find_watch(const LpNode *node); /* NULL if the node has none */
void lp_watches_clear(void);

/* The time of all the system calls that the node has made. */
uint64_t lp_system_time_of(const LpNode *node);

/* The running call has finished a `rep movs` or `rep stos`, each round of which was counted as an
   instruction. */
void lp_note_repetitions(uint64_t rounds, uint64_t bytes);

/* Charges the path for page faults that other code takes, in memory that the path has got. */
void lp_note_page_faults(LpWatch *watch, uint64_t time);

/* The time of a call in progress, up to now. `system_time` is the time of its system calls.
   `clock_before` is lp_running.clock as the call began. The frame's own copy of that clock will not
   do, since a checkpoint moves it on. */
uint64_t lp_time_of_call(const LpNode *node, LpCost clock_before, uint64_t system_time);

/* The time of all the node's calls. A library function's time includes its callbacks. The time of
   one of the program's functions is that of its own code alone. */
uint64_t lp_time_of_node(const LpNode *node);

uint64_t lp_time_of_run(void);

/* What leaving out one system call of this path would save. If the path's function makes just one
   system call each time, as close does, that is the function's whole time. */
uint64_t lp_time_with_wrapper(const LpWatch *watch, uint64_t system_call_time);

#endif
