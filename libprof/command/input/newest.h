/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the run that a command reads when no file is named. */
#ifndef LP_NEWEST_H
#define LP_NEWEST_H

#include "command/input/job_files.h"

/* Every part that the newest process in this directory wrote. If there is none, it says so. */
LpFiles lp_newest_run(void);

/* For files that do not say what job they are from: points out other processes' files that were
   written while the run, now read, went on. */
void lp_mention_overlapping_runs(const LpFiles *run, const LpProfile *profile);

#endif
