/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the files that a command is given into one profile, which the caller owns. */
#ifndef LP_LOAD_H
#define LP_LOAD_H

#include "profile/profile.h"

/* Initializes the profile and sums the files into it. "-" is standard input; no file at all means
   the newest run in this directory. Each file first gets the names and lines that it lacks, where
   debug files are found. On failure it says why, frees the profile and returns false. */
bool lp_load(LpProfile *profile, int count, char *const *paths);

/* `omitted` is of LpOmitted. */
bool lp_load_without(LpProfile *profile, int count, char *const *paths, unsigned omitted);

/* As lp_load, but refuses a file with events that a profile cannot hold, and names them. */
bool lp_load_every_event(LpProfile *profile, int count, char *const *paths);

#endif
