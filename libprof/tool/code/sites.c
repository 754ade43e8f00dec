/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/sites.h"

#include "collector/engine/tree.h"
#include "common/base/pool.h"
#include "tool/support/limits.h"
#include "tool/support/options.h"
#include "tool/support/strings.h"

typedef struct {
    Addr key; /* link-time */
    LpSite *site;
} Entry;

static LpSite **entry_for(LpObject *object, Addr key)
{
    if (!object->sites.record_size)
        object->sites = LP_TABLE_OF(Entry);
    return &((Entry *)lp_table_get(&object->sites, &key))->site;
}

static LpSite *new_site(LpObject *object, LpGroup group)
{
    static LpPool pool;
    LpSite *site = lp_pool_take(&pool, sizeof *site);
    site->object = object;
    site->group = group;
    return site;
}

static LpSite *own_site_at(LpObject *object, LpGroup group, Addr address)
{
    LpSite **entry = entry_for(object, address - object->bias);
    if (*entry)
        return *entry;
    LpSite *site = *entry = new_site(object, group);
    if (group == LP_GROUP_PROGRAM) {
        lp_tree_note_site();
        site->address = address - object->bias;
        site->object_path = object->stamp == LP_UNKNOWN ? LP_UNKNOWN : object->path;
        site->expects_line = object->expects_lines || lp_options.detail != LP_DETAIL_FUNCTION;
    }
    return site;
}

LpSite *lp_site_at(LpObject *object, LpGroup group, Addr address)
{
    static LpSite shared = {.object = &lp_anonymous, .group = LP_GROUP_PROGRAM};
    if (group == LP_GROUP_PROGRAM && lp_is_generated(object) &&
        lp_table_find(&object->sites, &(Addr){address - object->bias}) == LP_NONE &&
        !lp_limit_admits(LP_GENERATED_SITES))
        return &shared;
    return own_site_at(object, group, address);
}

void lp_site_note_stack_move(LpObject *object, LpGroup group, Addr address, bool moves_stack)
{
    (moves_stack ? own_site_at : lp_site_at)(object, group, address)->moves_stack = moves_stack;
}

LpSite *lp_site_of_returns(LpObject *object, LpGroup group, LpRange own_code)
{
    static LpSite of_program;
    if (group == LP_GROUP_PROGRAM)
        return &of_program;

    /* The key is the complement of an address, so that it cannot equal the key of any
       instruction. */
    LpSite **entry = entry_for(object, ~(own_code.start - object->bias));
    if (!*entry)
        *entry = new_site(object, group);
    (*entry)->own_start = own_code.start;
    (*entry)->own_size = own_code.end - own_code.start;
    return *entry;
}
