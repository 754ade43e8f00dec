/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The records that lp_debug_list_lines and lp_debug_list_copies pass to their visitors. */
#ifndef LP_DEBUGINFO_LISTED_H
#define LP_DEBUGINFO_LISTED_H

#include "common/base/text.h"

typedef struct {
    uint64_t start, end;
} LpDebugRange;

typedef struct {
    LpDebugRange code; /* The range is empty for a statement that has no instruction of its own. */
    LpText file;
    uint32_t line;
} LpDebugLine;

/* One copy of a function's code: its body, or one inlined call of it. */
typedef struct {
    const char *name;         /* as in the source, without scope or parameters; may be empty */
    const char *linkage_name; /* the mangled name, or NULL */
    bool may_share_name;      /* The language lets two functions in one file have the same name. */
    LpText file;              /* `file`, `line` and `column` say where the function is defined. */
    uint32_t line, column;
    uint32_t outer; /* the index of the earlier copy that this is inlined into, or LP_NONE */
    bool has_entry;
    uint64_t entry;
    const LpDebugRange *ranges;
    uint32_t range_count;
} LpDebugCopy;

/* A visitor's arguments are valid only until it returns. The LpText values in them stay valid. */
typedef void LpLineVisitor(const LpDebugLine *line, void *context);
typedef void LpCopyVisitor(const LpDebugCopy *copies, uint32_t count, void *context);

#endif
