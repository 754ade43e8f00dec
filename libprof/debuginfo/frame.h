/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One function in the chain of those that are inlined at an address. */
#ifndef LP_DEBUGINFO_FRAME_H
#define LP_DEBUGINFO_FRAME_H

#include "common/base/text.h"

/* What is not known is LP_UNKNOWN, or line 0. */
typedef struct {
    LpText function; /* demangled, with parameters */
    LpText defining_file;
    uint32_t defining_line;
    LpText file; /* with `line`: the instruction's place, or that of the inlined call */
    uint32_t line;
    uint32_t outer; /* the lower-numbered frame that this is inlined into, or LP_NONE */
} LpDebugFrame;

#endif
