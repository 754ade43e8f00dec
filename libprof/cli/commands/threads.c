/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "base/sort.h"
#include "cli/tables/view.h"

static uint64_t weight_of(const LpProfile *profile, uint32_t index)
{
    const LpThread *thread = lp_table_at(&profile->threads, index);
    return profile->metric == LP_METRIC_WALL
               ? thread->running_ns + thread->kernel_ns + thread->lock_wait_ns
               : thread->instructions;
}

static bool is_busier(const void *profile, uint32_t left, uint32_t right)
{
    return weight_of(profile, left) > weight_of(profile, right);
}

static void add_row(LpView *view, const LpThread *thread)
{
    LpReport *report = &view->report;
    lp_cell_number(report, thread->key.pid, lp_decimal(thread->key.pid).text);
    lp_cell_number(report, thread->key.tid, lp_decimal(thread->key.tid).text);
    lp_cell_count(report, thread->key.number);
    lp_cell_known(view, thread->name);
    lp_cell_count(report, thread->instructions);
    lp_cell_count(report, thread->library_calls);
    lp_cell_duration(report, thread->running_ns);
    lp_cell_duration(report, thread->kernel_ns);
    lp_cell_duration(report, thread->lock_wait_ns);
}

static int threads(int argc, char **argv)
{
    static const LpReportColumn columns[] = {
        {"pid", "Process", false},
        {"tid", "Id", false},
        {"number", NULL, false},
        {"name", "Name", true},
        {"instructions", "Instructions", false},
        {"library_calls", "Lib.Calls", false},
        {"running_ns", "Running", false},
        {"kernel_ns", "In kernel", false},
        {"lock_wait_ns", "On locks", false},
        {0},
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
