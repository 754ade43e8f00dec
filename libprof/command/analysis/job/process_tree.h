/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The processes of a profile as a tree. All the parts of one process, its dumps and what it did
   before each exec, are one entry. */
#ifndef LP_PROCESS_TREE_H
#define LP_PROCESS_TREE_H

#include "common/profile/profile.h"

typedef struct {
    uint32_t key;        /* the pid */
    uint32_t parent_pid; /* 0 if there is none. The parent need not be in the profile. */
    uint32_t parent;     /* an index, or LP_NONE */
    uint32_t depth;
    LpText program, command, ending; /* of its last program */
    char *label;                     /* the program, and the words that tell it from its like */
    bool is_fork;                    /* it still runs its parent's program */
    LpCost cost;                     /* its own; lp_work_of leaves out the waiting */
    LpCost inclusive;                /* with its descendants */
    uint64_t elapsed_ns;
} LpJobProcess;

typedef struct {
    LpJobProcess *processes; /* each before its children, and those by pid */
    uint32_t count;
} LpProcessTree;

/* Callgrind's files have no cost for each process. The profile need not have its paths. */
LpProcessTree lp_process_tree(const LpProfile *profile);
void lp_process_tree_free(LpProcessTree *tree);

#endif
