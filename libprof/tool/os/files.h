/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads files without the program noticing: no descriptor stays open, and no lock is lost. */
#ifndef LP_FILES_H
#define LP_FILES_H

#include "collector/kernel/errors.h"
#include "tool/support/strings.h"

/* Returns false if there is no such file, and always under the program's own seccomp filter. */
bool lp_stat(const char *path, struct vg_stat *status);

/* A regular file that is open for reading. */
typedef struct {
    Int fd;
    bool is_borrowed; /* the descriptor is the program's, and must stay open */
    struct vg_stat status;
} LpFile;

/* These two return false for anything but a regular file. If they succeed, the caller must call
   lp_file_close. */
bool lp_file_open(LpFile *file, const char *path);
bool lp_file_borrow(LpFile *file, Int fd);
void lp_file_close(const LpFile *file);

/* Returns a number that changes whenever the file is written. */
static inline ULong lp_time_of_modification(const struct vg_stat *status)
{
    return status->mtime << 30 ^ status->mtime_nsec;
}

/* Returns "fnv:" followed by the hash of the file's contents, or LP_UNKNOWN. */
LpText lp_file_stamp(const LpFile *file);

/* The first `limit` bytes of a file, or "" if it cannot be read. The caller frees the result. */
char *lp_read_start(const char *path, Int limit);

/* Returns NULL if the path is no link. The caller frees the result. */
char *lp_read_link(const char *path);

/* A path by which the keeper can open the file that was once at `path`. The caller frees it. */
char *lp_path_to_inode(const char *path, ULong device, ULong inode);

/* Returns the real path of the tool's own executable. The first call must come before the program
   runs. */
const char *lp_tool_path(void);

/* As lp_file_stamp, for a file that is not open yet. */
LpText lp_stamp_of_file(const char *path);

#endif
