/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gathers all that has been counted into a profile. */
#ifndef LP_SNAPSHOT_H
#define LP_SNAPSHOT_H

#include "common/profile/profile.h"

void lp_snapshot_start(void);

typedef enum {
    LP_SNAPSHOT_WHOLE,
    LP_SNAPSHOT_FOR_SUMMARY, /* The arcs and the line detail are left out. */

    /* The time of a checkpoint depends on the clock. So taking one must change nothing that a later
       snapshot would show. */
    LP_SNAPSHOT_CHECKPOINT,
} LpSnapshotKind;

/* Adds what was counted since the last zeroing to the profile, and changes no count. */
void lp_snapshot_add(LpProfile *profile, uint32_t part, LpText ending, LpSnapshotKind kind);

/* Adds no counts, but only a record that this process has begun to run the program. */
void lp_snapshot_add_beginning(LpProfile *profile, uint32_t part, const char *program);

void lp_snapshot_note_killed_child(void);
void lp_snapshot_zero(void);

#endif
