/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/rising/back_edges.h"

#include "common/base/pool.h"

typedef struct {
    struct {
        struct LpObject *object;
        uintptr_t address;
    } key;
    LpBackEdge *first;
} Function;

static LpTable functions = LP_TABLE_OF(Function);

LpBackEdge *lp_back_edge(struct LpObject *object, uintptr_t function, uintptr_t source,
                         uintptr_t target)
{
    static LpPool pool;
    Function wanted = {.key = {object, function}};
    LpBackEdge **link = &((Function *)lp_table_get(&functions, &wanted.key))->first;
    while (*link && (*link)->source != source)
        link = &(*link)->next;
    if (!*link) {
        *link = lp_pool_take(&pool, sizeof(LpBackEdge));
        **link = (LpBackEdge){.source = source, .target = target};
    }
    return *link;
}

const LpBackEdge *lp_first_back_edge(const LpRoutine *routine)
{
    Function wanted = {.key = {routine->home, routine->address}};
    uint32_t index = lp_table_find(&functions, &wanted.key);
    return index == LP_NONE ? NULL : ((Function *)lp_table_at(&functions, index))->first;
}

void lp_back_edges_zero(void)
{
    LP_EACH (const Function, function, &functions)
        for (LpBackEdge *edge = function->first; edge; edge = edge->next)
            edge->count = 0;
}
