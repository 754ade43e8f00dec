/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How the totals of the costly call paths grew during the run.

   Now and then, between two time slices, each node on the running path has its totals noted. A note
   is made only if the node's cost has grown by 2% since the last one. So a history has some
   hundreds of notes at most, however long the run. No clock takes part. */
#ifndef LP_HISTORIES_H
#define LP_HISTORIES_H

#include "collector/engine/tree.h"

typedef struct {
    uint64_t moment;          /* the checks that Valgrind had made: see tool/threads/sampling.h */
    uint64_t calls;           /* that had ended */
    uint64_t self, inclusive; /* instructions */
    uint64_t bytes;           /* that the process had read and written */

    /* The counts of the routine's first back edges, in their order. */
    uintptr_t *passes;
    uint32_t edge_count;
} LpNote;

typedef struct {
    LpNode *key;
    LpNote *notes; /* the first is all zero */
    uint32_t count;
} LpHistory;

/* To be called when the running thread has left the program's code, and has been charged. `checks`
   is Valgrind's count of them, for the whole process. */
void lp_histories_after_turn(uint64_t checks);

void lp_histories_add_bytes(uint64_t bytes);

/* A table of LpHistory. */
const LpTable *lp_histories(void);

/* A note of the node as it is now, for the end of its history. The caller frees `passes`. */
LpNote lp_present_note(const LpNode *node);

void lp_histories_clear(void);

#endif
