/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "base/sort.h"
#include "cli/tables/cells.h"
#include "profile/summary/columns.h"

static bool is_busier(const void *profile, uint32_t left, uint32_t right)
{
    const LpThread *threads = ((const LpProfile *)profile)->threads.records;
    return lp_thread_weight(profile, &threads[left]) > lp_thread_weight(profile, &threads[right]);
}

static void add_row(LpView *view, const LpThread *shown)
{
    LpReport *report = &view->report;
    lp_cell_number(report, shown->key.pid, lp_decimal(shown->key.pid).text);
    lp_cell_number(report, shown->key.tid, lp_decimal(shown->key.tid).text);
    lp_cell_count(report, shown->key.number);
    lp_cell_known(view, shown->name);
    LP_THREAD_FIGURES(LP_FIGURE_CELL)
}

static int threads(int argc, char **argv)
{
    static const LpReportColumn columns[] = {
        {"pid", "Process", false},
        {"tid", "Id", false},
        {"number", NULL, false},
        {"name", "Name", true},
        LP_THREAD_FIGURES(LP_FIGURE_COLUMN){0},
    };
    LpView view = LP_NEW_VIEW;
    const LpOption options[] = {LP_TABLE_OPTIONS(view), {0}};
    if (!lp_open_view(&view, argc, argv, options, LP_NEEDS_THREADS))
        return LP_EXIT_ERROR;
    const LpTable *table = &view.profile.threads;
    uint32_t *order = lp_sorted_order(&view.profile, table->count, is_busier);
    lp_report_table(&view.report, "threads", columns);
    for (uint32_t i = 0; i < lp_listed(&view, table->count); i++)
        add_row(&view, lp_table_at(table, order[i]));
    lp_mention_unlisted(&view, table->count);
    lp_free(order);
    return lp_close_view(&view);
}

const LpCommand lp_command_threads = {
    .name = "threads",
    .purpose = "each thread's instructions, library calls and time",
    .help =
        "Usage: libprof threads [OPTION]... [FILE]...\n"
        "List the threads, busiest first. Time in the kernel and on locks is real time; running\n"
        "time is slowed by Valgrind.\n"
        "\n" LP_TABLE_HELP,
    .run = threads,
};
