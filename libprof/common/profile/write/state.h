/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The state that the parts of the writer share: record_lines.c writes our lines, and
   the others write callgrind's. lp_emit_profile owns the state and its arrays, for the length of
   one call. */
#ifndef LP_WRITE_STATE_H
#define LP_WRITE_STATE_H

#include "common/base/format.h"
#include "common/base/groups.h"
#include "common/profile/profile.h"

/* Ids for the texts that name objects, or files, from 1 in order of first use. */
typedef struct {
    uint32_t *of_text; /* 0 until the name has been written */
    uint32_t count;
} LpNameIds;

typedef struct {
    const LpProfile *profile;
    LpWriter out;
    LpEvent events[LP_EVENTS]; /* the file's events, in the file's order */
    unsigned event_count;
    LpNameIds objects, files;
    bool *function_named; /* a function's id is its index plus one */
    bool *file_has_line;  /* for each file: whether it has a cost line other than line 0 */
    LpText file;          /* the file that cost lines currently belong to */
} LpEmitter;

static inline void lp_emit_number(LpEmitter *emitter, uint64_t number)
{
    lp_write_char(&emitter->out, ' ');
    lp_write_decimal(&emitter->out, number);
}

#endif
