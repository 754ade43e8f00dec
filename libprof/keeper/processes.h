/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The processes of the job, and the checkpoint that stands for each until its profile is whole. */
#ifndef LP_KEEPER_PROCESSES_H
#define LP_KEEPER_PROCESSES_H

#include "keeper/files.h"

typedef struct {
    uint32_t key;   /* The process's id. */
    int channel;    /* The descriptor on which its requests arrive. */
    LpWriter input; /* The part of the next request's input that has arrived so far. */

    bool has_reported;
    LpWriter reports;      /* The lines from its children that it has yet to ask for. */
    uint32_t report_count; /* The number of children that sent those lines. */

    LpWriter checkpoint; /* This is empty once the process's last part has been written. */
    uint32_t checkpoint_part;
    bool checkpoint_is_on_disk; /* The file holds this checkpoint, and not an earlier one. */
    uint64_t visible_at_ms;     /* From this time on, checkpoints go to the disk as they arrive. */
} LpKeptProcess;

/* Finds a process, or adds it. The result lasts until another is added. */
LpKeptProcess *lp_job_process(uint32_t id, int channel);

/* Adds a process under its pid, or under a spare id if the job has had that pid before. */
LpKeptProcess *lp_add_child(uint32_t pid, int channel);

/* Passes the process's input on as its report to its parent. */
void lp_take_report(LpKeptProcess *process, uint32_t parent_id);

/* These two functions take the process's input as a profile. */
void lp_take_checkpoint(LpKeptProcess *process, uint32_t part);
LpWritten lp_take_whole_part(LpKeptProcess *process, uint32_t part, bool is_at_exit);

void lp_hide_checkpoints(void);

/* Writes the checkpoints that are due. Returns the milliseconds until the next one is, or -1. */
int lp_write_due_checkpoints(void);

/* Call this when a channel closes. Its processes have ended, so their checkpoints are written as
   their last files. */
void lp_end_processes(int channel);

#endif
