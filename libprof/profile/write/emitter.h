/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the two halves of the writer share: emit.c for callgrind's lines, emit_records.c for ours.
 */
#ifndef LP_EMITTER_H
#define LP_EMITTER_H

#include "base/format.h"
#include "base/groups.h"
#include "profile/profile.h"

/* Ids for the texts that name objects, or files, from 1 in order of first use. */
typedef struct {
    uint32_t *of_text; /* 0 until the name has been written */
    uint32_t count;
} LpNameIds;

typedef struct {
    const LpProfile *profile;
    LpWriter out;
    LpNameIds objects, files;
    bool *function_named; /* a function's id is its index plus one */
    bool *file_has_line;  /* by text: some cost line there has a number other than 0 */
    LpText file;          /* the one that cost lines now belong to */
} LpEmitter;

void lp_emit_records(LpEmitter *emitter);

#endif
