/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The lines of the user's own code that lead to an instruction, within one real function.

   Suppose main inlines `add`, which inlines std::find. An instruction of std::find then has the
   line in `add`, whose outer line is the call of `add` in main. std::find is the foreign function
   that the line enters. Where a function is inlined into itself, the inner copy is folded into the
   outer one, as a recursive call is in the call tree. */
#ifndef LP_GROWTH_OWN_LINES_H
#define LP_GROWTH_OWN_LINES_H

#include "common/advice/owners.h"

typedef struct {
    struct {
        uint32_t outer;  /* the line that calls this one's inlined function, or LP_NONE */
        uint32_t holder; /* the real function */
        LpText function; /* the name of the function in whose source the line is */
        LpPlace definition, place;
    } key;
    uint32_t depth; /* 1 for a line without an outer one */
} LpInlinedLine;

typedef struct {
    const LpProfile *profile;
    LpOwners owners;
    LpTable table; /* of LpInlinedLine */
} LpOwnLines;

typedef struct {
    uint32_t line;  /* the innermost, or LP_NONE if all the code there is foreign */
    LpText foreign; /* the foreign function that is inlined into the line, or LP_UNKNOWN */
    bool is_users;  /* false for a line of a library or a downloaded crate */
    bool is_copy;   /* whether a recursion was folded */
} LpFoundLine;

/* The profile must already have all the frames that will be asked about. */
LpOwnLines lp_own_lines_new(const LpProfile *profile);
void lp_own_lines_free(LpOwnLines *lines);

/* `frame` is the innermost source frame at an instruction of `holder`. If it is LP_NONE, `place`
   is the instruction's place. */
LpFoundLine lp_find_own_line(LpOwnLines *lines, uint32_t holder, uint32_t frame, LpPlace place);

static inline const LpInlinedLine *lp_inlined_line(const LpOwnLines *lines, uint32_t index)
{
    return lp_table_at(&lines->table, index);
}

#endif
