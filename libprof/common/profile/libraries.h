/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Recognises the files that make up the C library, for the tool and for the reader of callgrind's
   files. It keeps no pointer to its arguments. */
#ifndef LP_LIBRARIES_H
#define LP_LIBRARIES_H

#include "common/profile/profile.h"

/* What tells a part of the C library from a file that is only named like one. */
typedef struct {
    const char *soname; /* NULL if it has none */
    bool exports_start_main, exports_gconv;
} LpObjectContents;

/* LP_LOADER, LP_LIBRARY or LP_PROGRAM. If `contents` is NULL, the path alone decides. */
LpKind lp_system_kind_of(const char *path, const LpObjectContents *contents);

#endif
