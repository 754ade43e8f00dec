/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The source files that debug information names. */
#ifndef LP_DEBUG_PATHS_H
#define LP_DEBUG_PATHS_H

#include <elfutils/libdw.h>

#include "base/text.h"

typedef struct {
    const char *key; /* libdw's own string, which is unique within a unit */
    LpText text;
} LpKnownPath;

/* Resolves the path if it can, so that every unit's spelling of one header is the same file.
   `known` is the caller's table of LpKnownPath, which saves resolving a path twice. */
LpText lp_intern_debug_path(LpTexts *texts, LpTable *known, Dwarf_Die *unit, const char *path);

#endif
