/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a listing of all the lines or all the functions of an object gives. */
#ifndef LP_DEBUGINFO_LISTED_H
#define LP_DEBUGINFO_LISTED_H

#include "common/base/text.h"

typedef struct {
    uint64_t start, end;
} LpDebugRange;

typedef struct {
    LpDebugRange code; /* empty for a statement that shares the next instruction */
    LpText file;
    uint32_t line;
} LpDebugLine;

/* One copy of a function's code: its body, or one inlined call of it. */
typedef struct {
    const char *name;         /* as in the source, without scope or parameters; may be empty */
    const char *linkage_name; /* or NULL */
    bool may_share_name;      /* its language lets two functions of one file have the same name */
    LpText file;              /* with `line` and `column`: where the function is defined */
    uint32_t line, column;
    uint32_t outer; /* the index of the earlier copy that this is inlined into, or LP_NONE */
    bool has_entry;
    uint64_t entry;
    const LpDebugRange *ranges;
    uint32_t range_count;
} LpDebugCopy;

/* What a visitor is given lasts only until it returns, except for texts. */
typedef void LpLineVisitor(const LpDebugLine *line, void *context);
typedef void LpCopyVisitor(const LpDebugCopy *copies, uint32_t count, void *context);

#endif
