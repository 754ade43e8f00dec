/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The source files that debug information names, as texts of a profile. */
#ifndef LP_DEBUG_PATHS_H
#define LP_DEBUG_PATHS_H

#include "common/base/text.h"

typedef struct {
    LpText key; /* a text of the debug files' session */
    LpText text;
} LpKnownPath;

/* Interns a source file's path in `texts`. The path is resolved if possible, so that all the units'
   spellings of one header become the same text. `known` is the caller's table of LpKnownPath, which
   saves resolving a path twice. */
LpText lp_intern_debug_path(LpTexts *texts, LpTable *known, LpText debug_path);

#endif
