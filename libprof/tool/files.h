/* Small helpers over Valgrind's file functions. No descriptor stays open for the program to see. */
#ifndef LP_FILES_H
#define LP_FILES_H

#include "tool/strings.h"

/* Opens a regular file for reading, and fills `status`. Returns -1 for anything else. */
Int lp_open_regular(const char *path, struct vg_stat *status);

/* The first `limit` bytes of a file, or "" if it cannot be read. The caller frees the result. */
char *lp_read_start(const char *path, Int limit);

/* Returns NULL if the path is no link. The caller frees the result. */
char *lp_read_link(const char *path);

/* "fnv:" and the hash of the file's contents, or LP_UNKNOWN. */
LpText lp_stamp_of_file(const char *path);

/* Such as "ENOENT" and "No such file or directory". The name is NULL for an unknown number. */
const char *lp_error_name(UWord error);
const char *lp_error_message(UWord error);

#endif
