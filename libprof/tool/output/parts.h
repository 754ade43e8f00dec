/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A process's profile is written in parts: one for each dump, and a last one for each program. */
#ifndef LP_PARTS_H
#define LP_PARTS_H

#include "common/base/sink.h"
#include "common/profile/profile.h"
#include "tool/support/valgrind_api.h"

/* Starts the numbering, for a new program or in the child of a fork. */
void lp_parts_start(uint32_t last_part);

/* The number of the part that this program writes as it ends. */
uint32_t lp_last_part(void);

/* The number that the next dump, or the next program, will take. */
uint32_t lp_next_part(void);

/* Writes the next part and zeroes the counts. Returns the path, which the caller frees. If the
   write fails, it prints why, keeps the counts and returns NULL. The label may be NULL. */
char *lp_dump(const char *label);

/* Forgets the counts since the last dump. */
void lp_zero(void);

void lp_write_part_at_exit(LpText ending);

/* Writes this program's last part, and keeps the counts in case the exec fails. `unprofiled` is the
   warning that the profiler will not follow the exec, or NULL. */
void lp_write_part_at_exec(LpText ending, const char *unprofiled);

/* Removes the last part, since the program has not ended after all. */
void lp_withdraw_last_part(void);

/* Leaves the counts so far as an unfinished profile, which the last part will replace. */
void lp_write_checkpoint(void);

/* Leaves an unfinished profile without counts, so that a reader can tell that this program began.
 */
void lp_mark_beginning(uint32_t part, const char *program);

/* Opens the last part's file and keeps it open, for a process that may be about to lose the right
   to create it. */
void lp_hold_last_part(void);

/* Writes the summary of the counts that have not been dumped yet. */
void lp_summarize_so_far(LpSink *sink);

/* So many forked children have ended without executing a program. Each has written to the log. */
void lp_note_ended_children(uint32_t count);
uint32_t lp_ended_children(void);

#endif
