/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the run that a command reads when no file is named. */
#ifndef LP_NEWEST_H
#define LP_NEWEST_H

#include <glob.h>

#include "profile/profile.h"

/* Every part that one process wrote. Its children's files are runs of their own: nothing in a name
   tells a child from a program that merely ran at the same time. */
typedef struct {
    char **paths;
    int count;
    glob_t candidates;
} LpRun;

/* Says which files it chose, or why there are none. The run is to be freed either way. */
bool lp_find_newest_run(LpRun *run);

/* Points out other processes' files that were written while the run, now read, went on. */
void lp_mention_overlapping_runs(const LpRun *run, const LpProfile *profile);

void lp_run_free(LpRun *run);

#endif
