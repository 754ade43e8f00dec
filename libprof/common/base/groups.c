/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/base/groups.h"

LpGroups lp_group(const LpTable *table, uint32_t count, uint32_t group_of(const void *record))
{
    LpGroups groups = {lp_allocate(count, sizeof(uint32_t)),
                       lp_allocate(table->count, sizeof(uint32_t))};
    for (uint32_t group = 0; group < count; group++)
        groups.first[group] = LP_NONE;
    for (uint32_t i = table->count; i-- > 0;) {
        uint32_t group = group_of(lp_table_at(table, i));
        LP_ASSERT(group < count);
        groups.next[i] = groups.first[group];
        groups.first[group] = i;
    }
    return groups;
}

void lp_groups_free(LpGroups *groups)
{
    lp_free(groups->first);
    lp_free(groups->next);
}
