/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The names of a job's files. The tool and the keeper must agree on them. */
#ifndef LP_FILE_NAMES_H
#define LP_FILE_NAMES_H

#include "common/base/host.h"

/* A pattern is an absolute path in which this byte stands for the id of the process. */
enum { LP_PATTERN_ID = '\1' };

/* A file whose name starts with this is wanted only as long as its directory exists, so the keeper
   never saves it elsewhere. */
#define LP_SCRATCH_PREFIX "libprof.scratch."

typedef struct {
    uint32_t process;
    uint32_t part;
    bool is_forked; /* The process is not the first of its job. */
} LpFileName;

bool lp_pattern_has_id(const char *pattern);

/* For the pattern "/out/p", the first process writes /out/p, its first dump is /out/p.1, and its
   child 77 writes /out/p.77. The caller frees the result. */
char *lp_path_of_part(const char *pattern, LpFileName name);

/* Returns the pattern as --libprof-out-file spells it. The caller frees the result. */
char *lp_pattern_as_option(const char *pattern);

#endif
