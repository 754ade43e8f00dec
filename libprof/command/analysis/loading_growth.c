/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/loading_growth.h"

#include "command/analysis/loaded_libraries.h"
#include "common/base/sort.h"

/* OLD and NEW are built in different directories, so a library is identified by its name and not
   its path. */
typedef struct {
    LpText key;
    bool is_loaded[LP_SIDES];
    uint64_t linking[LP_SIDES]; /* the cost of relocating and of looking up symbols */
    /* the cost of all its loading, except constructors, which are program code */
    uint64_t whole[LP_SIDES];
} Library;

bool lp_is_loading(const LpProfile *profile, uint32_t function)
{
    const LpFunction *record = lp_profile_function(profile, function);
    return record->kind == LP_LOADER && *lp_profile_text(profile, record->key.name) == '(';
}

/* Both sides load the program and the loader itself, whatever those are called. So they share one
   record, with the key LP_UNKNOWN. */
static LpTable pair_libraries(const LpProfile *const profiles[LP_SIDES], LpTexts *names)
{
    LpTable pairs = LP_TABLE_OF(Library);
    for (unsigned side = 0; side < LP_SIDES; side++) {
        LpTable loaded = lp_loaded_libraries(profiles[side], &(LpLoadedLibrary){0});
        LP_EACH (const LpLoadedLibrary, library, &loaded) {
            LpText name = library->needed_by == LP_UNKNOWN
                              ? LP_UNKNOWN
                              : lp_intern(names, lp_profile_text(profiles[side], library->name));
            Library *pair = lp_table_get(&pairs, &name);
            pair->is_loaded[side] = true;
            pair->linking[side] +=
                library->costs[LP_WORK_RELOCATION] + library->costs[LP_WORK_LOOKUP];
            for (LpLoaderWork work = 0; work < LP_LOADER_WORKS; work++)
                pair->whole[side] += work == LP_WORK_CONSTRUCTORS ? 0 : library->costs[work];
        }
        lp_table_clear(&loaded);
    }
    return pairs;
}

static double growth_of_libraries(const LpProfile *const profiles[LP_SIDES],
                                  const uint32_t runs[LP_SIDES])
{
    LpTexts names;
    lp_texts_init(&names);
    LpTable pairs = pair_libraries(profiles, &names);
    uint64_t sums[LP_SIDES] = {0};
    LP_EACH (const Library, pair, &pairs)
        for (unsigned side = 0; side < LP_SIDES; side++)
            sums[side] += pair->is_loaded[!side] ? pair->linking[side] : pair->whole[side];
    lp_table_clear(&pairs);
    lp_texts_free(&names);
    return (double)sums[LP_NEW] / runs[LP_NEW] - (double)sums[LP_OLD] / runs[LP_OLD];
}

static double cost_of_loading(const LpProfile *profile, uint32_t runs)
{
    uint64_t cost = 0;
    for (uint32_t i = 0; i < profile->functions.count; i++)
        if (lp_is_loading(profile, i))
            cost += lp_profile_metric(profile, lp_profile_function(profile, i)->self);
    return (double)cost / runs;
}

/* Counts the libraries that an average run loaded. The loader calls read() once for each library's
   header, and for no other file. */
static uint64_t count_libraries_read(const LpProfile *profile, uint32_t runs)
{
    uint64_t count = 0;
    LP_EACH (const LpNamedSyscall, calls, &profile->named_syscalls)
        if (lp_is_loading(profile, calls->key.function) &&
            lp_equal(lp_profile_text(profile, calls->key.name), "read"))
            count += calls->count;
    return lp_divide_rounded(count, runs);
}

void lp_shares_of_loading(const LpProfile *const profiles[LP_SIDES], const uint32_t runs[LP_SIDES],
                          double shares[LP_SIDES])
{
    double costs[LP_SIDES];
    uint64_t libraries[LP_SIDES];
    for (unsigned side = 0; side < LP_SIDES; side++) {
        costs[side] = cost_of_loading(profiles[side], runs[side]);
        libraries[side] = count_libraries_read(profiles[side], runs[side]);
    }
    double whole_growth = costs[LP_NEW] - costs[LP_OLD];

    /* A static program, or a run with --findings=no, does not record the loader's work by
       library. */
    bool is_split = profiles[LP_OLD]->loadings.count && profiles[LP_NEW]->loadings.count;
    double growth = is_split                                 ? growth_of_libraries(profiles, runs)
                    : libraries[LP_OLD] != libraries[LP_NEW] ? whole_growth
                                                             : 0;

    /* The libraries' records also include the work of dlopen and dlsym, which is charged to those
       functions and not to the loader. So the growth is capped at that of the loader's whole
       cost. */
    for (unsigned side = 0; side < LP_SIDES; side++) {
        double sign = side == LP_NEW ? 1 : -1;
        double excess = sign * growth < sign * whole_growth ? sign * growth : sign * whole_growth;
        shares[side] = excess > 0 ? excess / costs[side] : 0;
    }
}

void lp_write_new_libraries(LpWriter *out, const LpProfile *old, const LpProfile *new)
{
    enum { MOST_NAMED = 3 };
    if (!old->loadings.count && cost_of_loading(old, 1) > 0)
        return;
    LpTexts names;
    lp_texts_init(&names);
    LpTable pairs = pair_libraries((const LpProfile *[]){old, new}, &names);
    uint32_t *order = lp_largest_first(&pairs, offsetof(Library, whole[LP_NEW])), count = 0;
    for (uint32_t i = 0; i < pairs.count; i++) {
        const Library *pair = lp_table_at(&pairs, order[i]);
        if (pair->is_loaded[LP_OLD] || pair->key == LP_UNKNOWN || ++count > MOST_NAMED)
            continue;
        lp_write(out, count > 1 ? ", " : "");
        lp_write(out, lp_text(&names, pair->key));
    }
    if (count > MOST_NAMED) {
        lp_write(out, " and ");
        lp_write_decimal(out, count - MOST_NAMED);
        lp_write(out, " more");
    }
    lp_free(order);
    lp_table_clear(&pairs);
    lp_texts_free(&names);
}
