/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The processes of a profile as a tree. A process may have written several parts, one for each dump
   and each exec, and all of them make one entry. */
#ifndef LP_PROCESS_TREE_H
#define LP_PROCESS_TREE_H

#include "common/profile/profile.h"

typedef struct {
    uint32_t key;        /* the pid */
    uint32_t parent_pid; /* 0 if there is none. The parent need not be in the profile. */
    uint32_t parent;     /* an index, or LP_NONE */
    uint32_t depth;
    LpText program, command, ending; /* of the last program that the process ran */
    char *label;      /* the program, with the arguments that distinguish this run of it */
    bool is_fork;     /* The process never called exec after its fork. */
    LpCost cost;      /* without descendants; lp_work_of takes out the waiting */
    LpCost inclusive; /* with its descendants */
    uint64_t elapsed_ns;
} LpJobProcess;

typedef struct {
    LpJobProcess *processes; /* each before its children, which are sorted by pid */
    uint32_t count;
} LpProcessTree;

/* The profile may have been loaded without its paths. Callgrind's files give no cost for each
   process. */
LpProcessTree lp_process_tree(const LpProfile *profile);
void lp_process_tree_free(LpProcessTree *tree);

#endif
