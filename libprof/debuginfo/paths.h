/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Builds file names, and keeps messages. The caller frees each result with lp_free. */
#ifndef LP_DEBUGINFO_PATHS_H
#define LP_DEBUGINFO_PATHS_H

#include "common/base/host.h"
#include "hosted/host.h"

/* Joins a directory and a name. Returns a copy of the name if that is absolute, or if the directory
   is NULL or empty. */
char *lp_path_in(const char *directory, const char *name);

/* Returns the directory that holds the file, after following symbolic links. */
char *lp_real_directory(const char *path);

/* Removes the "." and ".." components from a path, as far as the path still names the same file. */
char *lp_plain_path(const char *path);

/* Whether the path names a FIFO, a device or the like. Opening such a file might block. */
bool lp_is_special_file(const char *path);

/* Whether both files exist, and `path` was modified in a later second than `other`. */
bool lp_is_newer(const char *path, const char *other);

/* Sets *problem to the message, unless *problem already holds an earlier one. This takes ownership
   of the message. */
void lp_keep_first(char **problem, char *message);

#endif
