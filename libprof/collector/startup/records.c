/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/startup/records.h"

#include "collector/estimate/pricing.h"
#include "collector/startup/usage.h"
#include "common/base/escape.h"
#include "common/profile/records.h"

static const char *load_name(const LpExport *export, const LpLibrary *library)
{
    return lp_text(export->texts, library->first_load->routine->name);
}

static LpText name_in(LpProfile *profile, const LpLibrary *library)
{
    return lp_intern_escaped(&profile->texts, library->name);
}

static LpText needed_by(LpExport *export, const LpLibrary *library)
{
    LpProfile *profile = export->profile;
    if (library->is_program)
        return LP_UNKNOWN;
    if (library->needed_by)
        return name_in(profile, library->needed_by);
    if (library->file.group == LP_GROUP_LOADER)
        return lp_intern(&profile->texts, LP_NEEDED_BY_VALGRIND);
    return lp_intern(&profile->texts,
                     library->is_from_start ? "LD_PRELOAD" : load_name(export, library));
}

static bool is_zero(LpExpense expense)
{
    return lp_cost_is_zero(expense.cost) && !expense.system_calls;
}

static bool has_expenses(const LpLibrary *library)
{
    bool found = false;
    for (LpLoaderWork work = 0; work < LP_LOADER_WORKS; work++)
        found |= !is_zero(library->expenses[work]);
    return found;
}

/* Whether a dump, or the parent process, has recorded the cost of loading this library, and still
   needs to learn whether the library was used. */
static bool is_awaited(const LpLibrary *library, LpLibraryUse use)
{
    if (library->is_inherited)
        return use >= LP_USE_UNKNOWN && use > library->use_at_fork;
    return library->was_dumped;
}

/* If `has_news` is true, a record is written even if there is no cost. */
static void export_expenses(LpExport *export, const LpLibrary *library, LpLibraryUse use,
                            bool has_news)
{
    LpProfile *profile = export->profile;
    for (LpLoaderWork work = 0; work < LP_LOADER_WORKS; work++) {
        LpExpense expense = library->expenses[work];
        if (is_zero(expense) && !(has_news && work == LP_WORK_OTHER))
            continue;
        LpLoading wanted = {.key.work = lp_intern(&profile->texts, lp_loader_work_words[work])};
        if (library != &lp_no_library) {
            wanted.key.path = lp_export_text(export, library->file.path);
            wanted.key.name = name_in(profile, library);
            wanted.key.needed_by = needed_by(export, library);
        }
        LpLoading *record = lp_table_get(&profile->loadings, &wanted.key);
        record->use = use > record->use ? use : record->use;
        lp_cost_add(&record->cost, expense.cost);
        record->system_calls += expense.system_calls;

        /* Rounded up, so that a finding's saving is never more than the records hold. */
        record->estimated_ns += (lp_price_of_expense(expense) + LP_PS_PER_NS - 1) / LP_PS_PER_NS;
    }
}

void lp_libraries_export(LpExport *export, LpMoment moment)
{
    export_expenses(export, &lp_no_library, LP_USE_NOT_YET, false);
    for (LpLibrary *library = lp_no_library.next; library; library = library->next) {
        LpLibraryUse use = lp_use_of(library, moment == LP_AT_END);
        export_expenses(export, library, use, moment == LP_AT_END && is_awaited(library, use));
        library->exported_use = use;
        library->is_being_dumped = moment == LP_AT_DUMP;
    }
}

/* Only the last part of a profile can say that a library was never used. So that part also claims
   the saving that the earlier dumps recorded. */
void lp_libraries_zero(void)
{
    for (LpLibrary *library = &lp_no_library; library; library = library->next) {
        if (library->is_being_dumped) {
            library->was_dumped |= has_expenses(library);
            library->dumped_ps += library->avoidable_ps;
        }
        library->is_being_dumped = false;
        library->avoidable_ps = 0;
        for (LpLoaderWork work = 0; work < LP_LOADER_WORKS; work++)
            library->expenses[work] = (LpExpense){0};
    }
}
