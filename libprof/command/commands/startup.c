/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/loaded_libraries.h"
#include "command/tables/cells.h"
#include "common/base/sort.h"
#include "common/profile/records.h"

static void add_figures(LpReport *report, const LpLoadedLibrary *library,
                        const LpLoadedLibrary *all)
{
    lp_cell_number(report, library->estimated_ns, lp_duration(library->estimated_ns).text);
    lp_cell_percent(report, library->estimated_ns, all->estimated_ns);
    for (LpLoaderWork work = 0; work < LP_LOADER_WORKS; work++)
        lp_cell_cost_or_blank(report, library->costs[work]);
    lp_cell_count(report, library->system_calls);
}

static void add_row(LpView *view, const LpLoadedLibrary *library, const LpLoadedLibrary *all)
{
    LpReport *report = &view->report;
    bool is_file = library->key != LP_UNKNOWN;
    lp_cell_text(report, is_file ? lp_profile_text(&view->profile, library->name) : "(loader)");
    lp_cell_known(view, library->key);
    if (lp_cell_wanted(report, is_file))
        lp_cell_text(report, lp_library_use_words[library->use]);
    add_figures(report, library, all);
    lp_cell_known(view, library->needed_by);
}

static void add_total_row(LpReport *report, const LpLoadedLibrary *all)
{
    lp_cell_text(report, "Total");
    lp_cell_empty(report);
    lp_cell_empty(report);
    add_figures(report, all, all);
    lp_finish_row(report);
}

static void describe(LpView *view, const LpTable *libraries, const LpLoadedLibrary *all)
{
    uint64_t loaded = 0, unused = 0, unused_ns = 0;
    LP_EACH (const LpLoadedLibrary, library, libraries) {
        loaded +=
            library->needed_by != LP_UNKNOWN &&
            !lp_equal(lp_profile_text(&view->profile, library->needed_by), LP_NEEDED_BY_VALGRIND);
        unused += library->use == LP_USE_NO;
        unused_ns += library->use == LP_USE_NO ? library->estimated_ns : 0;
    }
    uint64_t cost = 0;
    for (LpLoaderWork work = 0; work < LP_LOADER_WORKS; work++)
        cost += all->costs[work];
    LpReport *report = &view->report;
    const char *unit = lp_unit_of(view->profile.metric)->word;
    lp_report_sentence(report, "Loading %s librar%s took %s%% of the run.", lp_grouped(loaded).text,
                       loaded == 1 ? "y" : "ies", lp_percentage(cost, view->total).text);
    if (unused)
        lp_report_sentence(report, "Never used: %s, with %s%% of the estimated time of loading.",
                           lp_grouped(unused).text,
                           lp_percentage(unused_ns, all->estimated_ns).text);
    lp_report_sentence(report, "Time is an estimate of native time. Each kind of work is in %s.",
                       unit);
}

static void report_startup(LpView *view, bool only_unused)
{
    static const LpReportColumn columns[] = {
        {"name", "Library", true},        {"path", NULL, true},
        {"used", "Used", true},           {"estimated_ns", "Time", false},
        {"percent", "Pct.", false},       {"search", "Search", false},
        {"mapping", "Mapping", false},    {"relocation", "Reloc.", false},
        {"lookup", "Look-up", false},     {"constructors", "Constr.", false},
        {"other", "Other", false},        {"system_calls", NULL, false},
        {"needed_by", "Needed by", true}, {0},
    };
    LpLoadedLibrary all = {0};
    LpTable libraries = lp_loaded_libraries(&view->profile, &all);
    describe(view, &libraries, &all);

    uint32_t *order = lp_largest_first(&libraries, offsetof(LpLoadedLibrary, estimated_ns));
    uint32_t count = 0;
    for (uint32_t i = 0; i < libraries.count; i++)
        if (!only_unused ||
            ((LpLoadedLibrary *)lp_table_at(&libraries, order[i]))->use == LP_USE_NO)
            order[count++] = order[i];
    lp_report_table(&view->report, "libraries", columns);
    for (uint32_t i = 0; i < lp_listed(view, count); i++)
        add_row(view, lp_table_at(&libraries, order[i]), &all);
    if (lp_report_is_for_people(&view->report) && !only_unused)
        add_total_row(&view->report, &all);
    lp_mention_unlisted(view, count);
    lp_free(order);
    lp_table_clear(&libraries);
}

static int startup(LpArguments *arguments)
{
    LpView view = LP_NEW_VIEW;
    bool only_unused = false;
    const LpOption options[] = {
        {"unused", .help = "list only the libraries that were never used", .flag = &only_unused},
        LP_TABLE_OPTIONS(view),
        {0},
    };
    if (!lp_open_view(&view, arguments, options, LP_ESTIMATES_TIME))
        return LP_EXIT_ERROR;
    if (view.profile.loadings.count || !lp_report_is_for_people(&view.report))
        report_startup(&view, only_unused);
    else
        lp_report_sentence(&view.report,
                           "The profile records no loading. The program is static, its start-up "
                           "was not counted, or it ran with --findings=no.");
    return lp_close_view(&view);
}

const LpCommand lp_command_startup = {
    .name = "startup",
    .purpose = "what loading each shared library costs, and which are never used",
    .help = "Usage: libprof startup [OPTION]... [FILE]...\n"
            "Split the dynamic loader's work, at start-up, in dlopen and in lazy binding, by\n"
            "library and by kind. Say who needed each library, and whether it was used.\n",
    .run = startup,
};
