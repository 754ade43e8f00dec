/* What the two halves of the writer share: emit.c for callgrind's lines, emit_records.c for ours.
 */
#ifndef LP_EMITTER_H
#define LP_EMITTER_H

#include "core/format.h"
#include "core/profile.h"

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

/* Lists of a table's records by group, each in the table's order and ending with LP_NONE. */
typedef struct {
    uint32_t *first; /* by group */
    uint32_t *next;  /* by record */
} LpGroups;

/* Groups the records by `group_of`, which returns a number under `count`. */
LpGroups lp_group(const LpTable *table, uint32_t count, uint32_t group_of(const void *record));
void lp_groups_free(LpGroups *groups);

void lp_emit_records(LpEmitter *emitter);

#endif
