/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One function in the chain of those that are inlined at an address. */
#ifndef LP_DEBUGINFO_FRAME_H
#define LP_DEBUGINFO_FRAME_H

#include "common/base/text.h"

/* An unknown name or file is LP_UNKNOWN, and an unknown line is 0. */
typedef struct {
    LpText function; /* demangled, with parameters */
    LpText defining_file;
    uint32_t defining_line;
    /* `file` and `line` give the place of the instruction in the innermost frame. In an outer
       frame, they give the place of the inlined call. */
    LpText file;
    uint32_t line;
    /* The frame that this one is inlined into, which has a lower number, or LP_NONE. */
    uint32_t outer;
} LpDebugFrame;

#endif
