/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the files that a command is given into one profile, which the caller owns. */
#ifndef LP_LOAD_H
#define LP_LOAD_H

#include "command/input/job_files.h"

/* Initializes the profile and sums the files into it. "-" is standard input; no file at all means
   the newest run in this directory. --process narrows either. Each file first gets the names and
   lines that it lacks, where debug files are found. On failure it says why, frees the profile and
   returns false. */
bool lp_load(LpProfile *profile, int count, char *const *paths);

/* `omitted` is of LpOmitted. */
bool lp_load_without(LpProfile *profile, int count, char *const *paths, unsigned omitted);

/* As lp_load, but refuses a file with events that a profile cannot hold, and names them. */
bool lp_load_every_event(LpProfile *profile, int count, char *const *paths);

/* As lp_load_without, but no file at all means the whole job of the newest run. `files` gets those
   that were read, and is to be freed either way. */
bool lp_load_job(LpProfile *profile, LpFiles *files, int count, char *const *paths,
                 unsigned omitted);

/* Reads exactly these files, and prints nothing but an error. */
bool lp_load_quietly(LpProfile *profile, const LpFiles *files, unsigned omitted);

/* If a profile, read from these files, is one process of several, returns how many; else 0. */
uint32_t lp_size_of_larger_job(const LpFiles *files, const LpProfile *profile);

#endif
