/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/tables/cells.h"
#include "common/base/sort.h"
#include "common/summary/columns.h"
#include "common/summary/thread_times.h"

#define FOR_PEOPLE(member, heading, ...) {NULL, heading, false},

static void add_times(LpReport *report, const LpThreadTimes *shown)
{
    LP_THREAD_TIMES(LP_FIGURE_CELL)
    lp_cell_count(report, shown->lock_ns);
    lp_cell_count(report, shown->idle_ns);
}

static void add_row(LpView *view, const LpThread *shown, const LpThreadTimes *times)
{
    LpReport *report = &view->report;
    lp_cell_number(report, shown->key.pid, lp_decimal(shown->key.pid).text);
    lp_cell_number(report, shown->key.tid, lp_decimal(shown->key.tid).text);
    lp_cell_count(report, shown->key.number);
    lp_cell_known(view, shown->name);
    LP_THREAD_FIGURES(LP_FIGURE_CELL)
    add_times(report, times);
}

/* Threads are sorted by their whole time, including waits for locks. Scripts may rely on this
   order. */
static bool took_longer(const void *threads, uint32_t left, uint32_t right)
{
    const LpThread *one = lp_table_at(threads, left), *other = lp_table_at(threads, right);
    return one->running_ns + one->kernel_ns + one->lock_wait_ns >
           other->running_ns + other->kernel_ns + other->lock_wait_ns;
}

static int threads(LpArguments *arguments)
{
    static const LpReportColumn columns[] = {
        {"pid", "Process", false},
        {"tid", "Id", false},
        {"number", NULL, false},
        {"name", "Name", true},
        LP_THREAD_COUNTS(LP_FIGURE_COLUMN){"running_ns", NULL, false},
        {"kernel_ns", NULL, false},
        {"lock_wait_ns", NULL, false},
        LP_THREAD_TIMES(FOR_PEOPLE){"contended_ns", NULL, false},
        {"idle_ns", NULL, false},
        {0},
    };
    LpView view = LP_NEW_VIEW;
    const LpOption options[] = {
        LP_TABLE_OPTIONS(view),
        {0},
    };
    if (!lp_open_view(&view, arguments, options, LP_NEEDS_THREADS))
        return LP_EXIT_ERROR;
    const LpTable *table = &view.profile.threads;
    LpThreadTimes *times = lp_thread_times(&view.profile);
    bool counts_waits =
        lp_metrics[view.profile.metric].includes_waits && !lp_report_is_for_people(&view.report);
    uint32_t *order = counts_waits ? lp_sorted_order(table, table->count, took_longer)
                                   : lp_busiest_threads(&view.profile, times);
    lp_report_table(&view.report, "threads", columns);
    for (uint32_t i = 0; i < lp_listed(&view, table->count); i++)
        add_row(&view, lp_table_at(table, order[i]), &times[order[i]]);
    lp_mention_unlisted(&view, table->count);
    lp_free(order);
    lp_free(times);
    return lp_close_view(&view);
}

const LpCommand lp_command_threads = {
    .name = "threads",
    .purpose = "each thread's instructions, library calls and time",
    .help = "Usage: libprof threads [OPTION]... [FILE]...\n"
            "List the threads, those that did the most work first. Idle is any wait but one for a\n"
            "lock. Running time is slowed by Valgrind, and the other times are real.\n",
    .run = threads,
};
