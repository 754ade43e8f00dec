/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/tables/view.h"
#include "profile/records.h"

static void add_row(LpView *view, const LpWait *wait)
{
    LpReport *report = &view->report;
    lp_cell_duration(report, wait->total_ns);
    lp_cell_count(report, wait->count);
    lp_cell_duration(report, wait->longest_ns);
    lp_cell_text(report, lp_wait_words[wait->key.kind]);
    lp_cell_known(view, wait->key.subject);
    lp_cell_text(report, lp_function_name(&view->profile, wait->key.function));
    lp_cell_text(report, lp_function_name(&view->profile, wait->key.caller));
    lp_cells_place(view, wait->key.caller, wait->key.place);
}

static int waits(int argc, char **argv)
{
    static const LpReportColumn columns[] = {
        {"total_ns", "Total", false},
        {"count", "Count", false},
        {"longest_ns", "Longest", false},
        {"kind", "Kind", true},
        {"on", "On", true},
        {"function", "Function", true},
        {"caller", "Called by", true},
        LP_PLACE_COLUMNS("Call site"),
        {0},
    };
    LpView view = LP_NEW_VIEW;
    const LpOption options[] = {LP_TABLE_OPTIONS(view), {0}};
    if (!lp_open_view(&view, argc, argv, options, LP_NEEDS_THREADS))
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
        "\n" LP_TABLE_HELP,
    .run = waits,
};
