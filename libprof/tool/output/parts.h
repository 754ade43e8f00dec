/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A process's profile is written in parts: one for each dump, and a last one for each program. */
#ifndef LP_PARTS_H
#define LP_PARTS_H

#include "base/sink.h"
#include "profile/profile.h"
#include "tool/support/valgrind_api.h"

/* Starts the numbering, for a new program or in the child of a fork. */
void lp_parts_start(uint32_t last_part);

/* The number that the next dump, or the next program, will take. */
uint32_t lp_next_part(void);

/* Writes the next part and zeroes the counts. Returns the path, which the caller frees; or NULL,
   having said why, and then the counts are kept. The label may be NULL. */
char *lp_dump(const char *label);

/* Writes this program's last part, and keeps the counts. `unprofiled` is the warning that it ends
   in an exec that the profiler will not follow, or NULL. Returns as lp_dump does. */
char *lp_write_last_part(LpText ending, const char *unprofiled, bool summarize);

/* Removes the last part, since the program has not ended after all. Frees the path. */
void lp_withdraw_last_part(char *path);

/* For a process that may be about to lose the right to make its file. */
void lp_hold_last_part(void);

bool lp_a_part_was_lost(void);

/* The summary of what has not been dumped yet. */
void lp_summarize_so_far(LpSink *sink);

#endif
