/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/call_tree.h"
#include "command/tables/cells.h"
#include "command/tables/sarif.h"
#include "common/advice/silences.h"
#include "common/advice/wording.h"

enum { AS_SARIF = LP_AS_MARKDOWN + 1, MOST_CALLERS_SHOWN = 4 };

/* As "load (a.c:3); main (a.c:9)". The caller frees it. */
static char *path_text(const LpView *view, LpOwnLine line, uint32_t most)
{
    LpWriter text = {0};
    for (uint32_t count = 0; lp_step_to_caller(&view->profile, &line); count++) {
        lp_write(&text, count ? "; " : "");
        if (count == most) {
            lp_write(&text, "...");
            break;
        }
        lp_write_function(&text, view, line.function);
        if (line.place.line) {
            lp_write(&text, " (");
            lp_write_file_and_line(&text, &view->profile, line.place);
            lp_write(&text, ")");
        }
    }
    lp_write_char(&text, '\0');
    return text.bytes;
}

/* Names the foreign function that makes the calls, and the other lines that have the same cause. */
static void tell_other_places(LpView *view, const LpAdvice *advice)
{
    LpWriter text = {0};
    if (advice->through != LP_UNKNOWN) {
        lp_write(&text, "The line gets there through ");
        lp_write_name_label(&text, lp_profile_text(&view->profile, advice->through),
                            LP_LABEL_FUNCTION);
        lp_write(&text, advice->other_lines[0].line ? ". " : ".");
    }
    for (size_t i = 0; i < LP_NAMED_OTHER_LINES && advice->other_lines[i].line; i++) {
        lp_write(&text, i ? ", " : "Also on ");
        lp_write_file_and_line(&text, &view->profile, advice->other_lines[i]);
    }
    lp_write_char(&text, '\0');
    if (*text.bytes)
        lp_report_sentence(&view->report, "      %s", text.bytes);
    lp_free(text.bytes);
}

static void tell(LpView *view, const LpAdviceList *list, const LpAdvice *advice)
{
    LpReport *report = &view->report;
    LpWriter place = {0};
    lp_write_advice_place(&place, &view->profile, advice);
    lp_write_char(&place, '\0');
    char *evidence = lp_evidence_text(&view->profile, advice);
    char *path = path_text(view, advice->line, MOST_CALLERS_SHOWN);

    lp_report_gap(report);
    lp_report_sentence(report, "%4s  %s: %s", lp_saving_share(list, advice).text, place.bytes,
                       advice->kind_name);
    lp_report_sentence(report, "      %s", evidence);
    lp_report_sentence(report, "      %s", lp_remedy(&view->profile, advice));
    if (advice->hold)
        lp_report_sentence(report, "      Held back: %s.", lp_reason_for_hold(advice->hold));
    tell_other_places(view, advice);
    if (*path)
        lp_report_sentence(report, "      Called from %s", path);
    lp_free(path);
    lp_free(evidence);
    lp_free(place.bytes);
}

static void cell_owned(LpReport *report, char *text)
{
    lp_cell_text(report, text);
    lp_free(text);
}

static const char *const hold_words[LP_HOLDS] = {
    [LP_HELD_AS_MINOR] = "minor",           [LP_HELD_AS_OUT_OF_REACH] = "out-of-reach",
    [LP_HELD_AS_DELIBERATE] = "deliberate", [LP_HELD_AS_DOUBTFUL] = "doubtful",
    [LP_HELD_AS_SILENCED] = "silenced",
};

static const LpReportColumn columns[] = {
    {"kind", "Kind", true},
    {"function", NULL, true},
    {"caller", "Where", true},
    LP_EXACT_PLACE_COLUMNS,
    {"calls", NULL, false},
    {"saving_percent", "Saving %", false},
    {"saving_ns", NULL, false},
    {"cost_ns", NULL, false},
    {"sampled", NULL, false},
    {"examined", NULL, false},
    {"wasteful", NULL, false},
    {"subject", NULL, true},
    {"evidence", "Evidence", true},
    {"remedy", "Remedy", true},
    {"path", NULL, true},
    {"through", NULL, true},
    {"held_back", NULL, true},
    {"silence", NULL, true},
    {"elapsed_saving_percent", "Elapsed saving %", false},
    {"elapsed_saving_ns", NULL, false},
    {0},
};

static void add_row(LpView *view, const LpAdviceList *list, const LpAdvice *advice)
{
    LpReport *report = &view->report;
    lp_cell_text(report, advice->kind_name);
    lp_cell_function(view, advice->function);
    lp_cells_call(view, advice->line.function, advice->line.place);
    lp_cell_count(report, advice->calls);
    lp_cell_percent(report, advice->saving_ns, list->total_ns);
    lp_cell_count(report, advice->saving_ns);
    lp_cell_count(report, advice->cost_ns);
    lp_cell_count(report, advice->kind->is_sampled);
    lp_cell_count(report, advice->examined);
    lp_cell_count(report, advice->wasteful);
    lp_cell_known(view, advice->subjects[0]);
    cell_owned(report, lp_evidence_text(&view->profile, advice));
    lp_cell_text(report, lp_remedy(&view->profile, advice));
    cell_owned(report, path_text(view, advice->line, LP_NONE));
    lp_cell_known(view, advice->through);
    if (advice->hold)
        lp_cell_text(report, hold_words[advice->hold]);
    else
        lp_cell_known(view, LP_UNKNOWN);
    cell_owned(report, lp_silence_text(&view->profile, advice));
    lp_cell_percent(report, advice->elapsed_saving_ns, list->elapsed_ns);
    lp_cell_count(report, advice->elapsed_saving_ns);
}

static void tell_of_the_rest(LpView *view, const LpAdviceList *list)
{
    char *held_back = lp_held_back_text(list);
    if (held_back)
        lp_report_sentence(&view->report, "%s --all lists %s.", held_back,
                           list->held_count == 1 ? "it" : "them");
    lp_free(held_back);
    if (!list->count || list->items->hold || view->report.format != LP_AS_TEXT)
        return;
    char *silence = lp_silence_text(&view->profile, list->items);
    lp_report_sentence(&view->report, "To silence a finding that you have judged, add a line "
                                      "to " LP_SILENCE_FILE ". For the first:");
    lp_report_sentence(&view->report, "      %s", silence);
    lp_free(silence);
}

static void introduce_section(LpReport *report, const LpAdviceList *list, uint32_t index)
{
    if (!lp_begins_section(list, index))
        return;
    if (index)
        lp_report_gap(report);
    if (list->items[index].kind->saves_elapsed_time)
        lp_report_sentence(
            report,
            "Needless waits. Their savings are estimates, as shares of about %s of elapsed time.",
            lp_duration(list->elapsed_ns).text);
    else
        lp_report_sentence(report,
                           "Savings are estimates, as shares of about %s of native CPU time.",
                           lp_duration(list->total_ns).text);
}

/* Text has each introduction above its findings. A table has them all above it. */
static void list_findings(LpView *view, const LpAdviceList *list)
{
    LpReport *report = &view->report;
    uint32_t count = lp_listed(view, list->count);
    for (uint32_t i = 0; i < count; i++) {
        introduce_section(report, list, i);
        if (report->format == LP_AS_TEXT)
            tell(view, list, &list->items[i]);
    }
    if (!lp_report_is_for_people(report) || (report->format == LP_AS_MARKDOWN && count)) {
        lp_report_table(report, "findings", columns);
        for (uint32_t i = 0; i < count; i++)
            add_row(view, list, &list->items[i]);
    }
}

static void report_findings(LpView *view, const LpAdviceList *list)
{
    LpReport *report = &view->report;
    lp_report_fact(report, "estimated_ns", list->total_ns);
    lp_report_fact(report, "held_back_count", list->held_count);
    lp_report_fact(report, "estimated_elapsed_ns", list->elapsed_ns);
    if (!list->count && (list->total_ns || !view->total))
        lp_report_sentence(report, "No findings.");
    else if (!list->count)
        lp_note("nothing looked for waste in this run; profile it with this libprof, and without "
                "--findings=no");

    list_findings(view, list);
    lp_report_gap(report);
    lp_mention_unlisted(view, list->count);
    if (lp_report_is_for_people(report))
        tell_of_the_rest(view, list);
}

static int findings(LpArguments *arguments)
{
    static const char *const formats[] = {"text", "csv", "json", "markdown", "sarif", NULL};
    LpView view = LP_NEW_VIEW;
    view.top = 0;
    bool shows_all = false;
    const LpOption options[] = {
        {"all", .help = "also list the findings that are held back", .flag = &shows_all},
        {"top", "N", "findings to list; 0 lists all", .count = &view.top},
        {"format", .help = "the form of the report", .choice = &view.report.format,
         .words = formats},
        {0},
    };
    if (!lp_open_view(&view, arguments, options, LP_SHOWS_FRAMES))
        return LP_EXIT_ERROR;
    LpAdviceList list = lp_gather_advice(&view.profile);
    if (shows_all)
        lp_show_all_advice(&list);
    if ((unsigned)view.report.format == AS_SARIF)
        lp_print_sarif(&view.profile, &list, lp_listed(&view, list.count));
    else
        report_findings(&view, &list);
    lp_free(list.items);
    return lp_close_view(&view);
}

const LpCommand lp_command_findings = {
    .name = "findings",
    .purpose = "what is wasteful, on which line, and what to do",
    .help = "Usage: libprof findings [OPTION]... [FILE]...\n"
            "List the waste worth mending: your own line and its callers, the evidence, the usual\n"
            "remedy, and the estimated saving. The largest saving comes first.\n",
    .shows_findings = true,
    .run = findings,
};
