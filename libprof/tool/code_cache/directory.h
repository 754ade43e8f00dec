/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The directory of the code cache: where it is, whether it can be trusted, and its size.

   Each process reads and writes the cache with its own rights, and never through the keeper. So a
   process that has given up its rights cannot plant code for one that has not. */
#ifndef LP_CACHE_DIRECTORY_H
#define LP_CACHE_DIRECTORY_H

#include "tool/support/valgrind_api.h"

/* The job's first process chooses the directory, and makes it if it is missing. Later programs of
   the job get the same one, whatever their environment says. */
void lp_cache_directory_start(void);

/* Whether this job has a cache at all. */
bool lp_has_cache_directory(void);

/* Returns a descriptor for the file with this key, or -1. A file that another user could have
   written is never opened. `status` describes the file. */
Int lp_open_cache_file(uint64_t key, bool for_writing, struct vg_stat *status);

/* The most bytes that one file may hold. */
size_t lp_cache_file_limit(void);

/* Removes the files that were used longest ago, until the cache is within its limit. */
void lp_trim_cache_directory(void);

#endif
