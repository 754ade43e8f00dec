/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the records of a table that belong together. The caller frees the groups. */
#ifndef LP_GROUPS_H
#define LP_GROUPS_H

#include "common/base/table.h"

/* Lists of a table's records by group, each in the table's order and ending with LP_NONE. */
typedef struct {
    uint32_t *first; /* the first record of each group */
    uint32_t *next;  /* for each record, the next one in its group */
} LpGroups;

/* Groups the records by `group_of`, which returns a number under `count`. */
LpGroups lp_group(const LpTable *table, uint32_t count, uint32_t group_of(const void *record));
void lp_groups_free(LpGroups *groups);

#endif
