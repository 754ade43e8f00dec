/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The uses that a profile makes of the operations in the libraries' tables, with what they cost.

   A use is one entry (see entries.h) that matches a row. The tables name functions deep inside the
   libraries, so the profile must be as it was recorded (see lp_as_recorded). */
#ifndef LP_OPERATION_USES_H
#define LP_OPERATION_USES_H

#include "common/advice/entries.h"
#include "common/advice/operation_names.h"
#include "common/base/groups.h"

/* What some call paths do, together with all the foreign code that they call. */
typedef struct {
    uint64_t ns, system_ns; /* the second is the part of the first that goes on system calls */
    uint64_t instructions;  /* outside the C library */
    uint64_t allocations, releases; /* a realloc counts as both */
    uint64_t copy_instructions;     /* those of memcpy and memmove */
    uint64_t memory_requests;       /* the system calls brk and mmap */
    uint64_t short_lived_paths;     /* those that free each block before they allocate the next */
    uint64_t watched_findings;      /* of any kind that has a detector */
} LpWork;

typedef struct {
    uint64_t calls;
    LpWork work;
} LpCallsAndWork;

typedef struct LpOperationUse {
    uint32_t key; /* the entry's index */
    uint32_t row_number;
    const LpOperation *row;
    LpUserLine line;
    uint64_t calls;
    LpWork work;
    uint64_t kept_ns; /* the part of the work that matches the row's `kept` */
} LpOperationUse;

typedef struct LpOperationUses {
    const LpProfile *profile;
    const LpEntries *entries;
    LpGroups children;  /* group N + 1 has the children of context N */
    LpWork *work;       /* of each context; for the user's functions it is only their own */
    uint64_t *whole_ns; /* of each context, with all that it calls */
    LpOperationNames names;

    LpTable table;     /* of LpOperationUse */
    bool *begins_cost; /* by context: it is one of the outermost that its entry's use counts */
    LpOperationSet *teardown_of_entry; /* the rows whose `teardown` each entry matches */
    uint64_t total_ns;                 /* of the run */
    uint64_t peak_heap;                /* the most bytes that one process held */

    /* By row. */
    LpCallsAndWork teardown[LP_MOST_OPERATIONS]; /* all the entries that match its `teardown` */
    uint64_t all_calls[LP_MOST_OPERATIONS];
} LpOperationUses;

/* What a kind of finding makes of one use. All is 0 if it sees no waste. */
typedef struct LpUseVerdict {
    uint64_t count; /* of whatever the evidence counts */
    uint64_t cost_ns, saving_ns;
    LpUserLine line; /* where the change goes */

    /* The remedy removes the whole of the user's function that holds the use. */
    bool removes_function;
} LpUseVerdict;

void lp_add_work(LpWork *sum, const LpWork *work);

LpOperationUses *lp_find_operation_uses(const LpProfile *profile, const LpEntries *entries);
void lp_operation_uses_free(LpOperationUses *uses);

/* Returns NULL if the entry is no use. It may be LP_NONE. */
LpOperationUse *lp_use_of_entry(const LpOperationUses *uses, uint32_t entry);

/* Whether the user's code tears down at least half as often as this use sets up. */
bool lp_is_torn_down(const LpOperationUses *uses, const LpOperationUse *use);

/* Whether the run shows that the memory which a use allocates is freed again as the run goes on. */
bool lp_allocates_temporarily(const LpOperationUses *uses, const LpWork *work);

/* The time that it takes to free the blocks that a use allocates, at the run's average. */
uint64_t lp_time_to_free(const LpOperationUses *uses, const LpOperationUse *use);

/* A use's part of the teardown of its row, in proportion to its calls. */
uint64_t lp_time_to_tear_down(const LpOperationUses *uses, const LpOperationUse *use);

/* Returns `ns` times part/whole, but never more than `ns`. It is 0 if `whole` is. */
static inline uint64_t lp_share_of_time(uint64_t ns, uint64_t part, uint64_t whole)
{
    if (part >= whole)
        return whole ? ns : 0;
    return (uint64_t)((double)ns * (double)part / (double)whole);
}

#endif
