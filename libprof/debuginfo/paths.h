/* SPDX-License-Identifier: GPL-2.0-or-later */
/* File names and messages. The caller frees each result with lp_free. */
#ifndef LP_DEBUGINFO_PATHS_H
#define LP_DEBUGINFO_PATHS_H

#include "common/base/host.h"

char *lp_printed(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

/* The name alone if it is absolute, or if the directory is NULL or empty. */
char *lp_path_in(const char *directory, const char *name);

/* The directory of the file that the path leads to. */
char *lp_real_directory(const char *path);

/* Without "." and "..", as far as it still names the same file. */
char *lp_plain_path(const char *path);

/* Whether it is a FIFO, a device or the like, which it might block to open. */
bool lp_is_special_file(const char *path);

/* Whether both exist, and the first was modified in a later second. */
bool lp_is_newer(const char *path, const char *other);

/* Sets *problem to the message, unless it already holds an earlier one. Takes the message. */
void lp_keep_first(char **problem, char *message);

#endif
