/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "base/sort.h"
#include "cli/tables/cells.h"
#include "cli/tables/routes.h"
#include "profile/records.h"
#include "profile/summary/columns.h"

#define FIGURES(FIGURE) LP_WAIT_TOTAL(FIGURE) LP_WAIT_COUNT(FIGURE) LP_WAIT_LONGEST(FIGURE)

enum { CALLER_COLUMN = 6 };

static void add_row(LpView *view, const LpWait *shown)
{
    LpReport *report = &view->report;
    FIGURES(LP_FIGURE_CELL)
    lp_cell_text(report, lp_wait_words[shown->key.kind]);
    lp_cell_known(view, shown->key.subject);
    lp_cell_function(view, shown->key.function);
    lp_cell_function(view, shown->key.caller);
    lp_cells_place(view, shown->key.caller, shown->key.place);
    lp_cells_route(view, shown->key.caller, shown->key.address, CALLER_COLUMN);
}

static int waits(int argc, char **argv)
{
    static const LpReportColumn columns[] = {
        FIGURES(LP_FIGURE_COLUMN){"kind", "Kind", true},
        {"on", "On", true},
        {"function", "Function", true},
        {"caller", "Called by", true},
        LP_PLACE_COLUMNS("Call site"),
        LP_ROUTE_COLUMNS,
        {0},
    };
    LpView view = LP_NEW_VIEW;
    const LpOption options[] = {LP_FRAMES_OPTION(view), LP_TABLE_OPTIONS(view), {0}};
    if (!lp_open_view(&view, argc, argv, options, LP_NEEDS_THREADS | LP_SHOWS_FRAMES))
        return LP_EXIT_ERROR;
    const LpTable *table = &view.profile.waits;
    uint32_t *order = lp_largest_first(table, offsetof(LpWait, total_ns));
    if (table->count || !lp_report_is_for_people(&view.report))
        lp_report_table(&view.report, "waits", columns);
    else
        lp_report_sentence(&view.report, "The profile records no waits.");
    for (uint32_t i = 0; i < lp_listed(&view, table->count); i++)
        add_row(&view, lp_table_at(table, order[i]));
    lp_mention_unlisted(&view, table->count);
    lp_free(order);
    return lp_close_view(&view);
}

const LpCommand lp_command_waits = {
    .name = "waits",
    .purpose = "time spent waiting, by lock or descriptor and call site",
    .help =
        "Usage: libprof waits [OPTION]... [FILE]...\n"
        "List what the program waited for (locks, conditions, semaphores, descriptors, sleeps,\n"
        "threads and children), with the call site. The longest in total comes first.\n"
        "\n" LP_FRAMES_HELP LP_TABLE_HELP,
    .run = waits,
};
