/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/loaded_libraries.h"

#include "common/profile/records.h"

/* A kind of work that a later release adds counts as other. */
static LpLoaderWork work_named(const char *word)
{
    LpLoaderWork work = 0;
    while (work < LP_WORK_OTHER && !lp_equal(word, lp_loader_work_words[work]))
        work++;
    return work;
}

static void add_loading(LpLoadedLibrary *library, const LpProfile *profile,
                        const LpLoading *loading)
{
    LpLoaderWork work = work_named(lp_profile_text(profile, loading->key.work));
    uint64_t cost = lp_profile_metric(profile, loading->cost);
    library->costs[work] += cost;
    library->system_calls += loading->system_calls;
    /* If the profile's metric is an estimate of time, it is better than the record's own estimate,
       since it includes page faults. */
    bool is_estimate =
        profile->metric == LP_METRIC_ESTIMATE || profile->metric == LP_METRIC_NATIVE_WALL;
    library->estimated_ns += is_estimate ? cost : loading->estimated_ns;
}

LpTable lp_loaded_libraries(const LpProfile *profile, LpLoadedLibrary *all)
{
    LpTable libraries = LP_TABLE_OF(LpLoadedLibrary);
    LP_EACH (const LpLoading, loading, &profile->loadings) {
        LpLoadedLibrary *library = lp_table_get(&libraries, &loading->key.path);
        if (library->name == LP_UNKNOWN) {
            library->name = loading->key.name;
            library->needed_by = loading->key.needed_by;
        }
        if (loading->use > library->use)
            library->use = loading->use < LP_USE_YES ? loading->use : LP_USE_YES;
        add_loading(library, profile, loading);
        add_loading(all, profile, loading);
    }
    return libraries;
}
