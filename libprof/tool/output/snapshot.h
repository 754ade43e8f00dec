/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gathers all that has been counted into a profile. */
#ifndef LP_SNAPSHOT_H
#define LP_SNAPSHOT_H

#include "profile/profile.h"

void lp_snapshot_start(void);

/* Adds what was counted since the last zeroing to the profile, and changes no count. The call graph
   is left out unless `whole`; without it the profile serves a summary only. */
void lp_snapshot_add(LpProfile *profile, uint32_t part, LpText ending, bool whole);

void lp_snapshot_note_killed_child(void);
void lp_snapshot_zero(void);

#endif
