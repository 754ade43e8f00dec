/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the files that a command is given into one profile, which the caller owns. */
#ifndef LP_LOAD_H
#define LP_LOAD_H

#include "command/input/job_files.h"

/* Initializes the profile and sums the files into it. "-" is standard input. With no files, it
   reads the newest run in the current directory. In both cases, --process can narrow the choice.

   Before a file is added, it gets any missing names and lines from the debug files that can be
   found. On failure, this prints why, frees the profile and returns false. */
bool lp_load(LpProfile *profile, int count, char *const *paths);

/* Like lp_load, but leaves out the tables that `omitted`, a set of LpOmitted flags, names. */
bool lp_load_without(LpProfile *profile, int count, char *const *paths, unsigned omitted);

/* As lp_load, but refuses a file with events that a profile cannot hold, and names them. */
bool lp_load_every_event(LpProfile *profile, int count, char *const *paths);

/* Like lp_load_without, but with no files it reads the whole job of the newest run. `files`
   receives the paths that were read. The caller must free it, even after a failure. */
bool lp_load_job(LpProfile *profile, LpFiles *files, int count, char *const *paths,
                 unsigned omitted);

/* Reads exactly these files, and prints nothing but an error. */
bool lp_load_quietly(LpProfile *profile, const LpFiles *files, unsigned omitted);

/* If the profile that was read from `files` holds just one process of a larger job, returns the
   number of processes in that job. Otherwise returns 0. */
uint32_t lp_size_of_larger_job(const LpFiles *files, const LpProfile *profile);

#endif
