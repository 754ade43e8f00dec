/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <string.h>

#include "command/analysis/figures.h"
#include "command/analysis/lookup.h"
#include "command/output.h"
#include "command/tables/cells.h"
#include "common/base/sort.h"
#include "common/profile/labels.h"
#include "common/profile/records.h"
#include "common/summary/summary.h"

static const char *const sort_words[] = {"cost", "calls", "name", "inclusive", NULL};
enum { SORT_INCLUSIVE = LP_SORT_NAME + 1 };

static bool passes(const LpProfile *profile, const LpFunction *function, const void *filter)
{
    return lp_filter_keeps_function(filter, lp_profile_text(profile, function->key.name));
}

static void add_summary_line(void *context, const LpSummary *summary, const LpSummaryLine *line)
{
    LpReport *report = context;
    bool is_only_measured = report->metric == LP_METRIC_NATIVE_WALL && line->is_outside_total;
    lp_cell_name(report, line->name, LP_LABEL_FUNCTION);
    lp_cell_text(report, line->kind);
    if (lp_cell_wanted(report, !is_only_measured))
        lp_cell_cost(report, line->cost);
    if (lp_cell_wanted(report, !line->is_outside_total))
        lp_cell_percent(report, line->cost, summary->total);
    if (lp_cell_wanted(report, line->has_calls))
        lp_cell_count(report, line->calls);
    if (lp_cell_wanted(report, line->has_average && line->calls))
        lp_cell_number(report, lp_divide_rounded(line->cost, line->calls),
                       lp_cost_per_call(line, lp_unit_of(report->metric)).text);
    if (lp_cell_wanted(report, line->has_library_share))
        lp_cell_percent(report, line->cost, summary->library);
    lp_cell_cost(report, line->measured);
    if (lp_metrics[report->metric].includes_waits)
        lp_cell_cost(report, line->waiting);
}

static void report_warnings(LpView *view)
{
    static const LpReportColumn columns[] = {{"text", NULL, true}, {0}};
    LpReport *report = &view->report;
    if (report->format == LP_AS_JSON)
        lp_report_table(report, "warnings", columns);
    LP_EACH (const LpWarning, warning, &view->profile.warnings) {
        const char *text = lp_profile_text(&view->profile, warning->key);
        if (report->format == LP_AS_JSON)
            lp_cell_text(report, text);
        else if (report->format == LP_AS_CSV)
            lp_note("warning: %s", text);
        else
            lp_report_sentence(report, "Warning: %s", text);
    }
}

static void report_summary(LpView *view, const LpSummaryOptions *options)
{
    LpReport *report = &view->report;
    const LpUnit *unit = lp_unit_of(report->metric);
    const LpReportColumn columns[] = {
        {"name", "Name", true},
        {"kind", NULL, true},
        {"cost", unit->summary_heading, false},
        {"percent", "Pct.", false},
        {"calls", "Calls", false},
        {"cost_per_call", unit->per_call_heading, false},
        {"library_percent", "Lib.Pct.", false},
        lp_measured_column(report),
        {lp_metrics[report->metric].includes_waits ? "waiting" : NULL, NULL, false},
        {0},
    };
    LpSummary summary = lp_summarize(&view->profile, options);
    lp_report_table(report, "functions", columns);
    lp_each_summary_line(&summary, report->metric, add_summary_line, report);
    report_warnings(view);
    lp_summary_free(&summary);
}

typedef struct {
    uint32_t function;
    const char *name;
    LpFigures figures;
} Row;

static bool is_earlier_by_name(const void *profile, uint32_t left, uint32_t right)
{
    return strcmp(lp_function_name(profile, left), lp_function_name(profile, right)) < 0;
}

/* The rows arrive in order of name. With --sort=name, the costliest rows are chosen first and then
   put back in that order, as in the summary. */
static uint32_t *order_rows(const LpTable *rows, uint32_t listed, unsigned sort)
{
    size_t member = sort == LP_SORT_CALLS    ? offsetof(Row, figures.calls)
                    : sort == SORT_INCLUSIVE ? offsetof(Row, figures.inclusive)
                                             : offsetof(Row, figures.self);
    uint32_t *order = lp_largest_first(rows, member);
    if (sort == LP_SORT_NAME)
        lp_sort(order, listed, sizeof *order, lp_compare_indexes, NULL);
    return order;
}

static uint64_t measured_self(const LpView *view, const Row *row)
{
    return lp_profile_function(&view->profile, row->function)->self.of[LP_NS];
}

static void add_function_row(LpView *view, const Row *row)
{
    LpReport *report = &view->report;
    lp_cell_function(view, row->function);
    lp_cell_text(report, lp_kind_words[lp_profile_function(&view->profile, row->function)->kind]);
    lp_cell_cost(report, row->figures.self);
    lp_cell_percent(report, row->figures.self, view->total);
    lp_cell_cost(report, measured_self(view, row));
    lp_cell_cost(report, row->figures.inclusive);
    lp_cell_percent(report, row->figures.inclusive, view->total);
    lp_cell_count(report, row->figures.calls);
    lp_cells_place(view, row->function, lp_function_start(&view->profile, row->function));
}

static void add_sum_row(LpView *view, const char *name, const char *kind, uint64_t cost,
                        uint64_t measured)
{
    LpReport *report = &view->report;
    lp_cell_text(report, name);
    lp_cell_text(report, kind);
    lp_cell_cost(report, cost);
    lp_cell_percent(report, cost, view->total);
    lp_cell_cost(report, measured);
    lp_finish_row(report);
}

static void report_all(LpView *view, const char *filter, unsigned sort)
{
    const LpProfile *profile = &view->profile;
    LpHeading self = lp_unit_heading("Self ", profile->metric);
    const LpReportColumn columns[] = {
        {"name", "Name", true},
        {"kind", NULL, true},
        {"self", self.text, false},
        {"self_percent", "Pct.", false},
        lp_measured_column(&view->report),
        {"inclusive", profile->metric == LP_METRIC_NATIVE_WALL ? "Est.Inclusive" : "Inclusive",
         false},
        {"inclusive_percent", "Pct.", false},
        {"calls", "Calls", false},
        LP_PLACE_COLUMNS("Where"),
        {0},
    };
    LpFigures *figures = lp_function_figures(profile);
    Row *candidates = lp_allocate(profile->functions.count, sizeof *candidates);
    LpTable kept = {candidates, .record_size = sizeof(Row)};
    uint32_t *by_name = lp_sorted_order(profile, profile->functions.count, is_earlier_by_name);
    uint32_t ran = 0;
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        Row row = {by_name[i], lp_function_name(profile, by_name[i]), figures[by_name[i]]};
        bool has_run = row.figures.inclusive || row.figures.calls;
        ran += has_run;
        if (has_run && lp_filter_keeps_function(filter, row.name))
            candidates[kept.count++] = row;
    }
    uint32_t listed = lp_listed(view, kept.count), *order = order_rows(&kept, listed, sort);
    uint64_t rest = view->total, measured_rest = lp_profile_total(profile).of[LP_NS];

    lp_report_table(&view->report, "functions", columns);
    add_sum_row(view, "Entire program", "total", rest, measured_rest);
    for (uint32_t i = 0; i < listed; i++) {
        add_function_row(view, &candidates[order[i]]);
        rest -= candidates[order[i]].figures.self;
        measured_rest -= measured_self(view, &candidates[order[i]]);
    }
    LpWriter others = {0};
    lp_name_other_functions(&others, ran - listed);
    if (listed < ran)
        add_sum_row(view, others.bytes, "others", rest, measured_rest);
    lp_free(others.bytes);
    lp_report_close_table(&view->report);
    report_warnings(view);
    lp_free(order);
    lp_free(by_name);
    lp_free(candidates);
    lp_free(figures);
}

static int flat(LpArguments *arguments)
{
    LpView view = LP_NEW_VIEW;
    bool all = false;
    unsigned sort = LP_SORT_COST;
    const char *filter = NULL;
    const LpOption options[] = {
        {"all", .help = "list the program's functions too, with self and inclusive cost",
         .flag = &all},
        {"sort", .help = "the order of the rows; inclusive implies --all", .choice = &sort,
         .words = sort_words},
        {"filter", "PATTERN", "only names that hold this text or match this glob", .text = &filter},
        LP_WORK_OPTION(view),
        LP_TABLE_OPTIONS(view),
        {0},
    };
    if (!lp_parse_options(arguments, options))
        return LP_EXIT_ERROR;
    bool is_top_given = view.top != LP_NONE;
    if (!lp_open_parsed_view(&view, arguments, LP_USES_PATHS))
        return LP_EXIT_ERROR;
    all |= sort == SORT_INCLUSIVE;
    bool has_waiting_row = !all && view.time == LP_NONE && lp_report_is_for_people(&view.report);
    if (!has_waiting_row && !lp_split_time(&view)) {
        lp_free_view(&view);
        return LP_EXIT_ERROR;
    }
    lp_estimate_time(&view);
    lp_report_fact(&view.report, "total", view.total);
    LpSummaryOptions summary = {
        view.top, sort, passes, filter, has_waiting_row, .is_top_given = is_top_given};
    if (all)
        report_all(&view, filter, sort);
    else if (view.report.format == LP_AS_TEXT)
        lp_write_summary(&view.profile, &summary, lp_stream_sink, stdout);
    else
        report_summary(&view, &summary);
    return lp_close_view(&view);
}

const LpCommand lp_command_flat = {
    .name = "flat",
    .purpose = "the summary: each library function's calls and cost",
    .help = "Usage: libprof flat [OPTION]... [FILE]...\n"
            "Print the summary again. The rows add up to Entire program.\n",
    .shows_findings = true,
    .run = flat,
};
