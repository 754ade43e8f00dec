#include "tool/sites.h"

#include "engine/flow.h"
#include "engine/memo.h"
#include "engine/pool.h"
#include "tool/options.h"
#include "tool/strings.h"

static LpSite **entry_for(LpObject *object, Addr key)
{
    if (!object->sites.record_size)
        object->sites = LP_TABLE_OF(LpSiteEntry);
    return &((LpSiteEntry *)lp_table_get(&object->sites, &key))->site;
}

static LpSite *new_site(LpObject *object, LpGroup group)
{
    static LpPool pool;
    LpSite *site = lp_pool_take(&pool, sizeof *site);
    site->object = object;
    site->group = group;
    return site;
}

LpSite *lp_site_at(LpObject *object, LpGroup group, Addr address)
{
    LpSite **entry = entry_for(object, address - object->bias);
    if (*entry)
        return *entry;
    LpSite *site = *entry = new_site(object, group);
    if (group == LP_GROUP_PROGRAM) {
        site->address = address - object->bias;
        site->place = lp_place_of(address);
        site->is_placed = site->place.line || lp_options.detail != LP_DETAIL_FUNCTION;
    }
    return site;
}

LpSite *lp_site_of_returns(LpObject *object, LpGroup group, LpRange own_code)
{
    static LpSite of_program;
    if (group == LP_GROUP_PROGRAM)
        return &of_program;

    /* No instruction has the complement of a code address. */
    LpSite **entry = entry_for(object, ~(own_code.start - object->bias));
    if (!*entry)
        *entry = new_site(object, group);
    (*entry)->own_start = own_code.start;
    (*entry)->own_size = own_code.end - own_code.start;
    return *entry;
}

void lp_sites_forget_targets(void)
{
    lp_memos_forget();
    lp_no_site.context = NULL;
    for (LpObject *object = &lp_anonymous; object; object = object->next)
        LP_EACH (LpSiteEntry, entry, &object->sites)
            entry->site->context = NULL;
}
