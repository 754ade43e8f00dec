/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/inner_functions.h"

#include "collector/elf/symbols.h"
#include "common/base/pool.h"
#include "tool/code/routines.h"

typedef struct {
    struct {
        LpObject *object;
        Addr start; /* link-time */
    } key;
    LpInnerFunction *function;
} Known;

LpInnerFunction *lp_inner_function_around(LpObject *object, Addr address)
{
    static LpTable all = LP_TABLE_OF(Known);
    static LpPool pool;
    Addr start = lp_function_around(&object->image, address - object->bias).start;
    Known *known = lp_table_get(&all, &(Known){.key = {object, start}}.key);
    if (!known->function) {
        known->function = lp_pool_take(&pool, sizeof(LpInnerFunction));
        *known->function =
            (LpInnerFunction){.home = object, .address = start, .object = object->path};
    }
    return known->function;
}

void lp_name_inner_function(LpInnerFunction *function)
{
    if (function->name == LP_UNKNOWN)
        function->name = lp_name_of_code(function->home, function->address + function->home->bias);
}
