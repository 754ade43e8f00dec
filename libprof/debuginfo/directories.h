/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lists the ELF files below the user's debug directories. The list is made once, when it is first
   needed. */
#ifndef LP_DEBUGINFO_DIRECTORIES_H
#define LP_DEBUGINFO_DIRECTORIES_H

#include "common/base/host.h"

typedef struct {
    char *path;
    char *stamp; /* For a file without a build-id, this is NULL until checksums are asked for. */
    uint32_t crc;
    bool has_build_id;
} LpListedFile;

/* Initialise this with {0}. It owns its strings. */
typedef struct {
    char **roots;
    uint32_t root_count, listed_root_count;
    LpListedFile *files;
    uint32_t file_count;
} LpDebugDirectories;

/* Returns 0 or an errno value. */
int lp_directories_add(LpDebugDirectories *directories, const char *path);

/* Fills in `files`. A file without a build-id must be read whole to get its stamp and CRC, so that
   happens only if `with_checksums` is true. */
void lp_directories_list(LpDebugDirectories *directories, bool with_checksums);

void lp_directories_free(LpDebugDirectories *directories);

#endif
