/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a process knows about the processes and programs that came before it in the job. A fork
   inherits this in memory. An exec passes it on in options that are not meant for users. */
#ifndef LP_LINEAGE_H
#define LP_LINEAGE_H

#include "tool/support/valgrind_api.h"

typedef struct {
    /* Profiles and their names use the id in place of a pid. It is the pid unless that could be
       confused with another process of the job; see common/protocols/keeper.h. */
    Int id;
    Int parent_id;  /* This is 0 for the process that Valgrind was started on. */
    Long job;       /* When that process began, in microseconds since 1970. It tells jobs apart. */
    Int first_part; /* The number of this program's file, which is 0 for a process's first. */

    Bool changed_rights;    /* The process may have lost the right to reach some files. */
    Bool changed_root;      /* A path may lead elsewhere than it does for the keeper. */
    Bool has_new_pid_space; /* Children may have the same pids as other processes of the job. */
    Bool was_collecting;    /* The code that executed this program was being counted. */
} LpLineage;

const LpLineage *lp_lineage(void);

/* Whether this is another process than the one that Valgrind was started on. */
bool lp_is_forked(void);

Bool lp_lineage_take_option(const HChar *option);
void lp_lineage_print_usage(void);

void lp_lineage_start(void);

/* Must be called in the parent before each fork, for lp_pick_child_id. */
void lp_lineage_count_fork(void);

/* The pid of the process that forked this one, unless this one has executed a program since. */
Int lp_pid_of_forker(void);

/* Returns an id for this new child that no other process of the job is likely to have. */
Int lp_pick_child_id(void);

void lp_lineage_become_child(Int id);
void lp_lineage_note_changed_rights(void);
void lp_lineage_note_changed_root(void);
void lp_lineage_note_new_pid_space(void);

/* Passes the lineage on to the tool in the program that is about to be executed. */
void lp_lineage_pass_on(uint32_t first_part, bool is_collecting);

#endif
