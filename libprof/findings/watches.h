/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What is kept for each call path that makes system calls or is worth sampling. Times are estimates
   of native time, in picoseconds. */
#ifndef LP_WATCHES_H
#define LP_WATCHES_H

#include "engine/frames.h"
#include "profile/findings/known_functions.h"

typedef struct {
    LpNode *node;
    const LpKnownFunction *known; /* may be NULL */
    uint64_t system_calls, system_time;

    /* By how much the price of an instruction overstates the rounds of `rep movs` and `rep stos`:
       in all calls, and in the call whose number is `last_repeating_call`. */
    uint64_t discount, last_discount, last_repeating_call;

    uint64_t judged, covered;    /* samples, and the calls that they stand for */
    struct LpSampling *sampling; /* one block, or NULL until the first sample */
} LpWatch;

/* `texts` has the routines' names. */
void lp_watches_init(const LpTexts *texts);

/* NULL unless it is a function of the C library with a row in the table. */
const LpKnownFunction *lp_known_routine(const LpRoutine *routine);

/* A watch lasts until lp_watches_clear. */
LpWatch *lp_watch(LpNode *node);
LpWatch *lp_find_watch(const LpNode *node); /* NULL if it has none */
void lp_watches_clear(void);

uint64_t lp_system_time_of(const LpNode *node);

/* The running call has finished a `rep movs` or `rep stos`, each round of which was counted as an
   instruction. */
void lp_note_repetitions(uint64_t rounds, uint64_t bytes);

/* Of the running call so far. `system_time` is that of its system calls. */
uint64_t lp_time_of_call(const LpFrame *frame, uint64_t system_time);

/* Of a library function with its callbacks, or of the program's code alone. */
uint64_t lp_time_of_node(const LpNode *node);
uint64_t lp_time_of_run(void);

#endif
