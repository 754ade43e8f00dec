/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds on disk the files that a profile names. */
#ifndef LP_COMMAND_INPUT_PATHS_H
#define LP_COMMAND_INPUT_PATHS_H

#include <stdbool.h>
#include <sys/stat.h>

/* `escaped` is a path as a profile spells it. `wanted` is an ordinary path, such as one that the
   user typed. */
bool lp_stat_escaped(const char *escaped, struct stat *status);
bool lp_is_same_file(const char *escaped, const char *wanted);

#endif
