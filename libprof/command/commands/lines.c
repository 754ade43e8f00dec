/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/tables/cells.h"
#include "common/advice/costly_lines.h"

static void add_cell_from(LpReport *report, LpWriter *text)
{
    lp_write_char(text, '\0');
    lp_cell_text(report, text->bytes);
    lp_free(text->bytes);
}

/* Fills the cells of the file, the line and the function. */
static void add_place(LpView *view, LpNamedLine line, bool is_known)
{
    LpReport *report = &view->report;
    lp_cell_known(view, is_known ? line.place.file : LP_UNKNOWN);
    if (lp_cell_wanted(report, is_known && line.place.line))
        lp_cell_count(report, line.place.line);
    if (lp_cell_wanted(report, is_known))
        lp_cell_name(report, lp_profile_text(&view->profile, line.function), LP_LABEL_FUNCTION);
}

static void add_row(LpView *view, const LpCostlyLines *lines, const LpCostlyLine *line)
{
    LpReport *report = &view->report;
    lp_cell_percent(report, line->cost, lines->total);
    lp_cell_number(report, line->cost,
                   (lines->is_time ? lp_duration : lp_grouped)(line->cost).text);
    lp_cell_count(report, line->own_cost);

    LpWriter place = {0}, caller = {0}, uses = {0};
    if (line->line.place.line)
        lp_write_file_and_line(&place, &view->profile, line->line.place);
    add_cell_from(report, &place);
    add_place(view, line->line, true);
    lp_cell_known(view, line->line.object);
    if (line->has_caller)
        lp_write_named_line(&caller, &view->profile, line->caller);
    add_cell_from(report, &caller);
    add_place(view, line->caller, line->has_caller);
    lp_write_line_uses(&uses, &view->profile, line);
    add_cell_from(report, &uses);

    /* The line's own code is one use at most, so the costliest callee is one of the first two. */
    const LpLineUse *callee = &line->uses[line->uses[0].callee == LP_UNKNOWN];
    lp_cell_known(view, callee->callee);
    if (lp_cell_wanted(report, callee->cost))
        lp_cell_count(report, callee->cost);
}

static void report_lines(LpView *view)
{
    LpEntries entries = lp_find_entries(&view->profile);
    LpCostlyLines lines = lp_find_costly_lines(&view->profile, &entries);
    const LpReportColumn columns[] = {
        {"percent", "Pct.", false},
        {"cost", lines.is_time ? "Est. time" : "Instructions", false},
        {"own_cost", NULL, false},
        {NULL, "Line", true},
        {"file", NULL, true},
        {"line", NULL, false},
        {"function", "Function", true},
        {"object", NULL, true},
        {NULL, "Called from", true},
        {"caller_file", NULL, true},
        {"caller_line", NULL, false},
        {"caller", NULL, true},
        {NULL, "Spent on", true},
        {"callee", NULL, true},
        {"callee_cost", NULL, false},
        {0},
    };
    lp_report_text_fact(&view->report, "cost_unit", lines.is_time ? "ns" : "instructions");
    lp_report_fact(&view->report, "total", lines.total);
    lp_report_table(&view->report, "lines", columns);
    for (uint32_t i = 0; i < lp_listed(view, lines.count); i++)
        add_row(view, &lines, &lines.items[i]);
    lp_report_close_table(&view->report);
    lp_mention_unlisted(view, lines.count);
    lp_free(lines.items);
    lp_entries_free(&entries);
}

static int lines(LpArguments *arguments)
{
    LpView view = LP_NEW_VIEW;
    const LpOption options[] = {LP_TABLE_OPTIONS(view), {0}};
    if (!lp_open_view(&view, arguments, options, LP_NEEDS_PATHS))
        return LP_EXIT_ERROR;
    report_lines(&view);
    return lp_close_view(&view);
}

const LpCommand lp_command_lines = {
    .name = "lines",
    .purpose = "your costliest lines, with all that they call in libraries",
    .help = "Usage: libprof lines [OPTION]... [FILE]...\n"
            "List the lines of your own code by their estimated CPU time. A line's time includes\n"
            "what it calls in the C library, in other libraries and in the language's library.\n",
    .run = lines,
};
