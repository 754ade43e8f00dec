/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lines up the system calls of several profiles by name. */
#ifndef LP_LINEUP_SYSTEM_CALLS_H
#define LP_LINEUP_SYSTEM_CALLS_H

#include "command/analysis/lineup/lineup.h"

/* Only calls of the first kind follow from the program alone, and are the same in every run. */
typedef enum {
    LP_CALLS_OF_PROGRAM,
    LP_CALLS_OF_LOADER,  /* The loader searches the directories that the environment names. */
    LP_CALLS_OF_VDSO,    /* Without Valgrind, these calls would not enter the kernel. */
    LP_CALLS_OF_THREADS, /* Threads wait for each other as Valgrind happens to schedule them. */
} LpSystemCallKind;

typedef struct {
    struct {
        LpText name;   /* in the lineup's texts */
        uint32_t kind; /* an LpSystemCallKind */
    } key;
    uint64_t of[]; /* the number of calls, summed over the profile's runs */
} LpSystemCallRow;

/* Returns a table of LpSystemCallRow, which the caller clears. Early releases did not record the
   names of system calls. If any of the profiles lacks them, all calls are named "(all)". */
LpTable lp_line_up_system_calls(LpLineup *lineup);

/* Returns the number of the program's own system calls in each context of one profile, or NULL if
   any profile of the lineup lacks the names. The caller frees the result. */
uint64_t *lp_system_calls_of_contexts(const LpLineup *lineup, unsigned index);

#endif
