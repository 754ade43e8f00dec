/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes a profile from inside the program's process. That is done for a pipe or a device, and when
   there is no keeper. This module makes
   only the kinds of system call that Valgrind's core makes, so it overwrites a file in place. */
#ifndef LP_DIRECT_FILE_H
#define LP_DIRECT_FILE_H

#include "common/profile/profile.h"
#include "tool/support/valgrind_api.h"

/* These return an error number, or 0. */
UWord lp_write_file_directly(const char *path, const LpProfile *profile);
UWord lp_write_to_descriptor(Int fd, const LpProfile *profile);

/* Other users may write in the temporary directory too, so nothing is replaced and no link is
   followed. Returns the path, which the caller frees; or NULL. */
char *lp_write_in_temporary_directory(const char *name, const LpProfile *profile);

/* Opens the path and keeps it open, out of the program's reach, so that it can still be written
   when the right to open it is gone. Only one path is held at a time. */
void lp_hold_path(const char *path);
void lp_release_path(void);

/* A file that is held open is not removed, since it could not be created again. */
void lp_remove_file_directly(const char *path);

#endif
