/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The ELF files below the user's debug directories, which are listed once, when first needed. */
#ifndef LP_DEBUGINFO_DIRECTORIES_H
#define LP_DEBUGINFO_DIRECTORIES_H

#include "common/base/host.h"

typedef struct {
    char *path;
    char *stamp; /* for a file with no build-id, NULL until one such is sought */
    uint32_t crc;
    bool has_build_id;
} LpListedFile;

/* Start with {0}. It owns its strings. */
typedef struct {
    char **roots;
    uint32_t root_count, listed_root_count;
    LpListedFile *files;
    uint32_t file_count;
} LpDebugDirectories;

/* Returns 0 or an errno value. */
int lp_directories_add(LpDebugDirectories *directories, const char *path);

/* Fills in `files`. Those with no build-id must be read whole, so that is done only on demand. */
void lp_directories_list(LpDebugDirectories *directories, bool with_checksums);

void lp_directories_free(LpDebugDirectories *directories);

#endif
