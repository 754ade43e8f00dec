/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The system calls of two profiles, by name. */
#ifndef LP_SYSTEM_CALL_CHANGES_H
#define LP_SYSTEM_CALL_CHANGES_H

#include "command/analysis/comparison.h"

/* Only calls of the first kind are the program's doing, and the same in every run. */
typedef enum {
    LP_CALLS_OF_PROGRAM,
    LP_CALLS_OF_LOADER,  /* which searches the folders that the environment names */
    LP_CALLS_OF_VDSO,    /* none at all, without Valgrind */
    LP_CALLS_OF_THREADS, /* that wait for each other, as Valgrind happens to schedule them */
} LpSystemCallKind;

typedef struct {
    struct {
        LpText name;   /* in the comparison's texts */
        uint32_t kind; /* an LpSystemCallKind */
    } key;
    uint64_t count[LP_SIDES];
} LpSystemCallChange;

/* Returns a table of LpSystemCallChange, which the caller clears. If either profile is too old to
   have names, all calls have one name. */
LpTable lp_list_system_call_changes(LpComparison *comparison);

/* The program's calls in each context, or NULL if either profile lacks them. The caller frees it.
 */
uint64_t *lp_system_calls_of_contexts(const LpComparison *comparison, unsigned side);

#endif
