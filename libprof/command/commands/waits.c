/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/job/wait_totals.h"
#include "command/tables/cells.h"
#include "command/tables/routes.h"
#include "common/base/sort.h"
#include "common/profile/records.h"
#include "common/summary/columns.h"
#include "common/summary/real_waits.h"

#define FIGURES(FIGURE) LP_WAIT_TOTAL(FIGURE) LP_WAIT_COUNT(FIGURE) LP_WAIT_LONGEST(FIGURE)

static const char *const by_words[] = {"lock", "thread", "site", NULL};
static const LpWaitsBy groupings[] = {LP_BY_LOCK, LP_BY_THREAD, LP_BY_SITE};

enum { CALLER_COLUMN = 6, TOTAL_CALLER_COLUMN = 11 };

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

static void report_each_wait(LpView *view)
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
    const LpTable *table = &view->profile.waits;
    uint32_t *order = lp_largest_first(table, offsetof(LpWait, total_ns));
    if (table->count || !lp_report_is_for_people(&view->report))
        lp_report_table(&view->report, "waits", columns);
    else
        lp_report_sentence(&view->report, "The profile records no waits.");
    for (uint32_t i = 0; i < lp_listed(view, table->count); i++)
        add_row(view, lp_table_at(table, order[i]));
    lp_mention_unlisted(view, table->count);
    lp_free(order);
}

static bool has_several_processes(const LpProfile *profile)
{
    const LpProcess *first = profile->processes.records;
    LP_EACH (const LpProcess, part, &profile->processes)
        if (part->key.pid != first->key.pid)
            return true;
    return false;
}

static void open_totals(LpView *view, LpWaitsBy by)
{
    bool by_thread = by == LP_BY_THREAD, by_site = by == LP_BY_SITE;
    const LpReportColumn columns[] = {
        {"pid", !by_site && has_several_processes(&view->profile) ? "Process" : NULL, false},
        {"tid", by_thread ? "Id" : NULL, false},
        {"name", by_thread ? "Name" : NULL, true},
        {"lock_ns", by_thread ? "On locks" : NULL, false},
        FIGURES(LP_FIGURE_COLUMN){"threads", by_thread ? NULL : "Threads", false},
        {"kind", by_thread ? "Most on" : "Kind", true},
        {"on",
         by_thread ? "Object"
         : by_site ? "Most on"
                   : "On",
         true},
        {"function", by_site ? "Function" : NULL, true},
        {"caller", by_site ? "Your code" : "Most at", true},
        LP_EXACT_PLACE_COLUMNS,
        {"longest_tid", NULL, false},
        {"longest_caller", NULL, true},
        {"longest_file", NULL, true},
        {"longest_line", NULL, false},
        {"longest_object", NULL, true},
        {0},
    };
    lp_report_table(&view->report, "waits", columns);
}

static bool is_same_line(LpOwnLine one, LpOwnLine other)
{
    return one.function == other.function && one.place.file == other.place.file &&
           one.place.line == other.place.line;
}

/* A row names the line with the largest total wait. If the longest single wait was on another line,
   people get a second row for that line. */
static void add_longest_row(LpView *view, const LpWaitTotal *shown, const LpThread *thread)
{
    LpOwnLine line = shown->longest_line;
    if (!lp_report_is_for_people(&view->report) || line.function == LP_NONE ||
        is_same_line(line, shown->line))
        return;
    for (unsigned column = 0; column < TOTAL_CALLER_COLUMN; column++)
        lp_cell_empty(&view->report);
    LpWriter name = {0};
    lp_write_function(&name, view, line.function);
    char *place = lp_place_text(&view->profile, line.function, line.place);
    lp_cell_printf(&view->report, "longest: %.*s (%s), thread %u", (int)name.size, name.bytes,
                   place, thread->key.tid);
    lp_finish_row(&view->report);
    lp_free(place);
    lp_free(name.bytes);
}

static void add_total(LpView *view, const LpWaitTotal *shown, LpWaitsBy by)
{
    LpReport *report = &view->report;
    const LpBlocked *chief = shown->chief;
    const LpThread *thread = lp_table_at(&view->profile.threads, chief->key.thread);
    if (lp_cell_wanted(report, by != LP_BY_SITE))
        lp_cell_number(report, thread->key.pid, lp_decimal(thread->key.pid).text);
    if (lp_cell_wanted(report, by == LP_BY_THREAD))
        lp_cell_number(report, thread->key.tid, lp_decimal(thread->key.tid).text);
    lp_cell_known(view, by == LP_BY_THREAD ? thread->name : LP_UNKNOWN);
    lp_cell_number(report, shown->lock_ns, lp_duration(shown->lock_ns).text);
    FIGURES(LP_FIGURE_CELL)
    lp_cell_count(report, shown->threads);
    lp_cell_text(report, lp_wait_words[chief->key.kind]);
    lp_cell_known(view, chief->key.subject);
    lp_cell_function(view, chief->key.function);
    lp_cells_call(view, shown->line.function, shown->line.place);

    const LpThread *longest = lp_table_at(&view->profile.threads, shown->longest_thread);
    lp_cell_count(report, longest->key.tid);
    lp_cells_call(view, shown->longest_line.function, shown->longest_line.place);
    add_longest_row(view, shown, longest);
}

static void report_totals(LpView *view, LpWaitsBy by)
{
    LpWaitTotals sums = lp_wait_totals(&view->profile, by);
    if (sums.count || !lp_report_is_for_people(&view->report))
        open_totals(view, by);
    else
        lp_report_sentence(&view->report, "No thread had to wait%s.",
                           by == LP_BY_LOCK ? " for a lock, condition, semaphore or barrier" : "");
    for (uint32_t i = 0; i < lp_listed(view, sums.count); i++)
        add_total(view, &sums.totals[i], by);
    lp_mention_unlisted(view, sums.count);
    lp_free(sums.totals);
}

static int waits(LpArguments *arguments)
{
    LpView view = LP_NEW_VIEW;
    unsigned by = LP_NONE;
    const LpOption options[] = {
        {"by",
         .help =
             "give a total for each of these, of the calls that really waited, with your own line;"
             " locks come first",
         .choice = &by, .words = by_words},
        LP_FRAMES_OPTION(&view.all_frames),
        LP_TABLE_OPTIONS(view),
        {0},
    };
    if (!lp_open_view(&view, arguments, options, LP_NEEDS_THREADS | LP_SHOWS_FRAMES))
        return LP_EXIT_ERROR;
    if (by == LP_NONE) {
        report_each_wait(&view);
    } else if (lp_knows_real_waits(&view.profile)) {
        report_totals(&view, groupings[by]);
    } else {
        lp_free_view(&view);
        return lp_error("--by needs each thread's waits, which earlier versions did not record; "
                        "profile again, or leave --by out");
    }
    return lp_close_view(&view);
}

const LpCommand lp_command_waits = {
    .name = "waits",
    .purpose = "time spent waiting, by lock or descriptor and call site",
    .help =
        "Usage: libprof waits [OPTION]... [FILE]...\n"
        "List what the program waited for (locks, conditions, semaphores, descriptors, sleeps,\n"
        "threads and children), with the call site. The longest in total comes first.\n",
    .run = waits,
};
