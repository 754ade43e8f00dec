/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a process knows of those that came before it. A fork keeps it in memory, and an exec passes
   it on in options that are meant for no user. */
#ifndef LP_LINEAGE_H
#define LP_LINEAGE_H

#include "tool/support/valgrind_api.h"

typedef struct {
    Int first_part;    /* the number of this program's file; 0 for the process's first program */
    Int parent_pid;    /* 0 for the process that Valgrind was started on */
    Long job;          /* when that one began, in microseconds since 1970, which tells jobs apart */
    Bool forked;       /* it is not the process that Valgrind was started on */
    Bool dropped_root; /* so it may have lost the right to write where it should */
    Bool confined;     /* a child of the tool's own could kill the program, or be noticed */
    Bool was_collecting; /* the code that executed this program was being counted */
} LpLineage;

const LpLineage *lp_lineage(void);

Bool lp_lineage_take_option(const HChar *option);
void lp_lineage_print_usage(void);

void lp_lineage_start(void);
void lp_lineage_note_fork(void);
void lp_lineage_note_dropped_root(void);
void lp_lineage_note_confined(void);

/* Tells the program that is about to be executed. */
void lp_lineage_pass_on(uint32_t first_part, bool is_collecting);

#endif
