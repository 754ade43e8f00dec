/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The functions that the compiler copied into their callers, and how often the copies ran. */
#ifndef LP_INLINED_H
#define LP_INLINED_H

#include "command/binary/binary.h"
#include "command/detail/steps.h"

typedef struct {
    struct {
        LpText file, name; /* the mangled name, or a made-up one if there is none */
    } key;
    uint32_t line;
    bool is_inlined;
    uint64_t entries;         /* how often its inlined copies were entered */
    const LpCodeSymbol *body; /* its code for calls that were not inlined, or NULL */
} LpSourceFunction;

/* Returns a table of LpSourceFunction, which the caller clears. `steps` are the object's. */
LpTable lp_source_functions(const LpBinary *binary, LpSteps steps, LpTexts *texts);

#endif
