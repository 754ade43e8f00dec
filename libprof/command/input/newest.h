/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the run that a command reads when no file is named. */
#ifndef LP_NEWEST_H
#define LP_NEWEST_H

#include "command/input/job_files.h"

/* Returns every part that the newest process in the current directory wrote. If there is none, it
   prints an error and returns an empty list. */
LpFiles lp_newest_run(void);

/* Points out the files that other processes wrote while this run went on. This is for profiles that
   do not record their job. `profile` must have been read from `run`. */
void lp_mention_overlapping_runs(const LpFiles *run, const LpProfile *profile);

#endif
