/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <stdio.h>
#include <string.h>

#include "command/analysis/inlined_frames.h"
#include "command/analysis/job/work.h"
#include "command/analysis/line_calls.h"
#include "command/detail/load_detailed.h"
#include "command/detail/source_lines.h"
#include "command/input/paths.h"
#include "command/input/source_text.h"
#include "command/tables/view.h"
#include "common/base/escape.h"
#include "common/base/sort.h"
#include "common/names/columns.h"
#include "common/names/forms.h"
#include "common/profile/labels.h"

enum { FUNCTION_CONTEXT = 3, MOST_CALLEES_NAMED = 2, MOST_FILES_OFFERED = 5 };
enum { SYSTEM_COLUMN = 6, TEXT_COLUMN = 8 /* or one more, with the system column */ };
#define NO_CONTEXT_GIVEN UINT64_MAX

typedef struct {
    LpPlace key;
} Line;

typedef struct {
    LpProfile profile;
    LpReport report;
    const LpReportColumn *columns;
    const char *directory;
    uint64_t context;
    bool has_system_column;
    uint64_t total; /* the work of the whole profile */
    LpTable ran;    /* of Line: all that ran, in any function */
} View;

static bool ends_in(const char *escaped, const char *wanted)
{
    char *path = lp_unescape(escaped);
    size_t size = strlen(path), tail = strlen(wanted);
    bool ends = size >= tail && !strcmp(path + size - tail, wanted) &&
                (size == tail || path[size - tail - 1] == '/');
    lp_free(path);
    return ends;
}

/* Keeps the files that the name stands for, if there are any. */
static bool keep_files(LpSources *sources, const LpProfile *profile, const char *name,
                       bool matches(const char *, const char *))
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sources->count; i++)
        if (sources->files[i].path &&
            matches(lp_profile_text(profile, sources->files[i].path), name))
            sources->files[kept++] = sources->files[i];
    sources->count = kept ?: sources->count;
    return kept;
}

static void offer_files(const LpSources *sources, const LpProfile *profile)
{
    LpWriter list = {0};
    for (uint32_t i = 0, offered = 0; i < sources->count && offered < MOST_FILES_OFFERED; i++) {
        if (sources->files[i].path) {
            lp_write(&list, offered++ ? ", " : "");
            lp_write(&list, lp_basename(lp_profile_text(profile, sources->files[i].path)));
        }
    }
    if (list.size)
        lp_note("the source files that ran most are %.*s", (int)list.size, list.bytes);
    else
        lp_note(
            "this profile has no source lines: compile the program with -g, or give --debug-dir");
    lp_free(list.bytes);
}

static bool is_inlined(const View *view, const LpLineCall *call)
{
    return lp_profile_function(&view->profile, call->key.callee)->is_inlined;
}

/* Writes only the last part of a function's name. The source line beside it shows which function is
   meant, and needs the room. */
static void write_briefly(LpWriter *list, const char *name)
{
    enum { WIDEST = 20 };
    LpWriter bare = {0};
    lp_write_bare_name(&bare, name, 0);
    lp_write_char(&bare, '\0');
    const char *last = strrchr(bare.bytes, ':');
    lp_write_fitted(list, last ? last + 1 : bare.bytes, WIDEST);
    lp_free(bare.bytes);
}

static void write_callee(LpWriter *list, const View *view, const LpLineCall *call)
{
    if (is_inlined(view, call)) {
        write_briefly(list, lp_function_name(&view->profile, call->key.callee));
        lp_write(list, LP_INLINED_MARK);
    } else {
        lp_write_label(list, &view->profile, call->key.callee);
    }
}

/* Returns the line's costliest function of system code, such as std::sort, if the line spends more
   in system code than in libraries. Otherwise returns LP_NONE. */
static uint32_t chief_system_callee(const LpLineCost *cost)
{
    return cost->system > cost->called - cost->system ? cost->system_function : LP_NONE;
}

/* People get the library functions and one other function in one cell. Programs get one cell for
   the library functions, and another for the inlined ones. */
static void callees_cell(View *view, const LpSourceLine *line, bool inlined)
{
    LpWriter list = {0};
    bool for_people = lp_report_is_for_people(&view->report);
    uint32_t count = 0, most = for_people ? MOST_CALLEES_NAMED : LP_NONE;
    uint32_t chief = for_people ? chief_system_callee(&line->cost) : LP_NONE;
    if (chief != LP_NONE) {
        write_briefly(&list, lp_function_name(&view->profile, chief));
        count++;
    }
    for (uint32_t i = 0; i < line->call_count && count <= most; i++) {
        uint32_t callee = line->calls[i].key.callee;
        if (callee == chief)
            continue;
        bool is_library = lp_profile_function(&view->profile, callee)->kind == LP_LIBRARY;
        if (is_inlined(view, &line->calls[i]) ? !inlined && !for_people : inlined || !is_library)
            continue;
        lp_write(&list, !count ? "" : inlined ? "; " : " ");
        if (count++ == most)
            lp_write(&list, "...");
        else if (for_people)
            write_callee(&list, view, &line->calls[i]);
        else
            lp_write(&list, lp_function_name(&view->profile, callee));
        if (for_people && is_inlined(view, &line->calls[i]) && count < most)
            most = count;
    }
    lp_write_char(&list, '\0');
    lp_cell_text(&view->report, list.bytes);
    lp_free(list.bytes);
}

/* The figure in parentheses is for calls made within inlined functions. It is also counted on the
   lines of those functions. */
static void library_cell(View *view, uint64_t own, uint64_t inlined, LpNumber format(uint64_t))
{
    LpNumber number = format(own);
    char text[2 * sizeof number.text + sizeof " ()"];
    snprintf(text, sizeof text, "%s%s%s%s%s", own ? number.text : "", own && inlined ? " " : "",
             inlined ? "(" : "", inlined ? format(inlined).text : "", inlined ? ")" : "");
    lp_cell_number(&view->report, own, text);
}

/* A line that only calls an inlined function has no instruction of its own to count. */
static void executions_cell(LpReport *report, const LpSourceLine *line, bool has_run)
{
    if (has_run && !line->executions)
        lp_cell_number(report, 0, "ran");
    else
        lp_cell_count_or_blank(report, line->executions);
}

static void print_line(View *view, const LpSourceLine *line, const char *text, bool has_run)
{
    LpReport *report = &view->report;
    uint64_t cost = line->cost.own + line->cost.called;
    uint64_t inlined_calls = 0, inlined_cost = 0;
    for (uint32_t i = 0; i < line->call_count; i++) {
        if (is_inlined(view, &line->calls[i])) {
            inlined_calls += line->calls[i].calls;
            inlined_cost += lp_profile_metric(&view->profile, line->calls[i].inclusive);
        }
    }
    lp_cell_text(report, lp_profile_text(&view->profile, line->key.file));
    if (lp_cell_wanted(report, cost > 0))
        lp_cell_percent(report, cost, view->total);
    executions_cell(report, line, has_run);
    lp_cell_count_or_blank(report, line->instructions);
    library_cell(view, line->library_calls, inlined_calls, lp_grouped);
    library_cell(view, lp_profile_metric(&view->profile, line->library_cost), inlined_cost,
                 lp_unit_of(view->profile.metric)->aligned);
    if (view->has_system_column)
        lp_cell_cost_or_blank(report, line->cost.system);
    callees_cell(view, line, false);
    lp_cell_number(report, line->key.line, line->key.line ? lp_decimal(line->key.line).text : "?");
    if (text)
        lp_cell_text(report, text);
    else
        lp_cell_empty(report);
    lp_cell_count(report, inlined_calls);
    lp_cell_cost(report, inlined_cost);
    callees_cell(view, line, true);
    lp_cell_cost(report, line->cost.system);
    if (lp_cell_wanted(report, line->cost.system > 0))
        lp_cell_text(report, lp_function_name(&view->profile, line->cost.system_function));
    lp_cell_percent(report, cost, view->total);
    lp_cell_count(report, has_run);
}

static void print_gap(View *view)
{
    if (!lp_report_is_for_people(&view->report))
        return;
    for (unsigned column = 0; column < TEXT_COLUMN + (unsigned)view->has_system_column; column++)
        lp_cell_empty(&view->report);
    lp_cell_text(&view->report, "...");
    lp_finish_row(&view->report);
}

static void print_idle(View *view, LpText file, const LpSourceText *text, uint64_t first,
                       uint64_t last)
{
    for (uint64_t number = first; number <= last && number <= text->count; number++)
        print_line(view, &(LpSourceLine){.key = {file, (uint32_t)number}}, text->lines[number - 1],
                   false);
}

/* Returns how far the context around a line reaches, up or down. It stops before any line that ran,
 * because a line of another function, shown without its figures, would look as if it had not run.
 */
static uint64_t context_end(const View *view, LpPlace place, const LpSourceText *text, int step)
{
    for (uint64_t left = view->context; left && place.line; left--) {
        LpPlace next = {place.file, place.line + step};
        if (!lp_source_line_text(text, next.line) || lp_table_find(&view->ran, &next) != LP_NONE)
            break;
        place = next;
    }
    return place.line;
}

static void print_lines(View *view, const LpSourceFile *file, const LpSourceText *text)
{
    uint64_t shown = 0;
    for (const LpSourceLine *line = file->lines; line < file->lines + file->line_count; line++) {
        uint64_t number = line->key.line, first = context_end(view, line->key, text, -1);
        if (shown && first > shown + 1 && text->count)
            print_gap(view);
        if (number)
            print_idle(view, file->path, text, first > shown ? first : shown + 1, number - 1);
        print_line(view, line, lp_source_line_text(text, line->key.line), true);
        shown = context_end(view, line->key, text, 1);
        print_idle(view, file->path, text, number + 1, shown);
    }
}

static void print_file(View *view, const LpSourceFile *file)
{
    LpSourceText text = lp_read_source(&view->profile, file->path, view->directory);
    if (text.problem)
        lp_note("%s%s", text.problem,
                lp_file_is_usable(text.state) ? "" : "; only its figures are shown");
    if (lp_report_is_for_people(&view->report)) {
        lp_report_sentence(&view->report, "%s: %s instructions",
                           file->path ? lp_profile_text(&view->profile, file->path) : "No source",
                           lp_grouped(file->instructions).text);
        lp_report_table(&view->report, "lines", view->columns);
    }
    print_lines(view, file, &text);
    lp_source_text_free(&text);
}

static bool calls_system_code(const LpSources *sources)
{
    for (const LpSourceFile *file = sources->files; file < sources->files + sources->count; file++)
        for (uint32_t i = 0; i < file->line_count; i++)
            if (file->lines[i].cost.system)
                return true;
    return false;
}

static void print_files(View *view, const LpSources *sources)
{
    LpHeading system_heading = lp_unit_heading("Std.", view->profile.metric);
    LpReportColumn columns[] = {
        {"file", NULL, true},
        {NULL, "Pct.", false},
        {"executions", "Executions", false},
        {"instructions", "Instructions", false},
        {"library_calls", "Lib.Calls", false},
        {"library_cost", lp_unit_of(view->profile.metric)->library_heading, false},
        {NULL, system_heading.text, false},
        {"library_functions", "Called", true},
        {"line", "Line", false},
        {LP_CODE_KEY, "Source", true},
        {"inlined_library_calls", NULL, false},
        {"inlined_library_cost", NULL, false},
        {"inlined_functions", NULL, true},
        {"system_cost", NULL, false},
        {"system_function", NULL, true},
        {"percent", NULL, false},
        {"ran", NULL, false},
        {0},
    };
    view->has_system_column = calls_system_code(sources);
    if (!view->has_system_column)
        memmove(&columns[SYSTEM_COLUMN], &columns[SYSTEM_COLUMN + 1],
                sizeof columns - (SYSTEM_COLUMN + 1) * sizeof *columns);
    view->columns = columns;
    view->report.metric = view->profile.metric;
    if (!lp_report_is_for_people(&view->report))
        lp_report_table(&view->report, "lines", columns);
    for (uint32_t i = 0; i < sources->count; i++)
        print_file(view, &sources->files[i]);
    lp_report_end(&view->report);
}

static int compare_ownership(const void *one, const void *other, void *context)
{
    const LpSourceFile *left = one, *right = other;
    const bool *is_own = context;
    return lp_rising(is_own[right->path], is_own[left->path]);
}

/* A file whose code was only inlined into the chosen functions is listed after the files that
   define them. */
static void put_own_files_first(LpSources *sources, const LpProfile *profile, const bool *functions)
{
    bool *is_own = lp_allocate(profile->texts.strings.count, sizeof *is_own);
    for (uint32_t i = 0; i < profile->functions.count; i++)
        is_own[lp_profile_function(profile, i)->key.file] |= functions[i];
    lp_sort(sources->files, sources->count, sizeof *sources->files, compare_ownership, is_own);
    lp_free(is_own);
}

/* Instructions are counted by real function, so an inlined function is shown with the functions
   that it is inlined into. */
static void gather_functions(LpSources *sources, LpProfile *profile, const bool *functions)
{
    bool *shown = lp_allocate(profile->functions.count, sizeof *shown);
    memcpy(shown, functions, profile->functions.count * sizeof *shown);
    lp_choose_holders(profile, shown);
    lp_sources_free(sources);
    *sources = lp_gather_listing(profile, shown);
    put_own_files_first(sources, profile, functions);
    lp_free(shown);
}

/* Reduces `sources` to the file or functions that the name stands for. On failure it prints why and
   returns false. */
static bool choose(View *view, LpSources *sources, const char *name)
{
    LpProfile *profile = &view->profile;
    bool is_file = keep_files(sources, profile, name, lp_is_same_file) ||
                   keep_files(sources, profile, name, ends_in);
    if (view->context == NO_CONTEXT_GIVEN)
        view->context = is_file ? UINT32_MAX : FUNCTION_CONTEXT;
    if (is_file)
        return true;

    bool *functions = lp_lookup_program_code(profile, name);
    if (!functions) {
        offer_files(sources, profile);
        return false;
    }
    gather_functions(sources, profile, functions);
    lp_free(functions);
    for (uint32_t i = 0; i < sources->count; i++)
        if (sources->files[i].path)
            return true;
    lp_error("'%s' has no source lines: compile it with -g, or use `libprof asm`", name);
    return false;
}

static int source(LpArguments *arguments)
{
    View view = {.context = NO_CONTEXT_GIVEN, .ran = LP_TABLE_OF(Line)};
    bool all_frames = false;
    const LpOption options[] = {
        {"context", "N", "lines to show around those that ran", .large_count = &view.context,
         .default_text = "3; of a SOURCE, all"},
        LP_SOURCE_DIR_OPTION(&view.directory),
        {"all-frames", .help = "leave the calls that standard libraries make on their own lines",
         .flag = &all_frames},
        LP_FORMAT_OPTION(&view.report.format),
        {0},
    };
    if (!lp_parse_options(arguments, options))
        return LP_EXIT_ERROR;
    const char *name =
        lp_load_named(&view.profile, arguments, "a source file or a function", "--detail=line");
    if (!name)
        return LP_EXIT_ERROR;

    if (lp_report_is_for_people(&view.report))
        view.profile.metric = lp_metric_for_people(&view.profile);
    lp_put_calls_on_lines(&view.profile, all_frames ? LP_ALL_FRAMES : LP_FOLD_SYSTEM_FRAMES);
    LpSources sources = lp_gather_listing(&view.profile, NULL);
    view.total = lp_work_of(&view.profile, lp_profile_total(&view.profile));
    LP_EACH (const LpSourceLine, line, &sources.lines)
        lp_table_add(&view.ran, &line->key);
    bool found = choose(&view, &sources, name);
    if (found)
        print_files(&view, &sources);
    lp_sources_free(&sources);
    lp_table_clear(&view.ran);
    lp_profile_free(&view.profile);
    return found ? LP_EXIT_OK : LP_EXIT_ERROR;
}

const LpCommand lp_command_source = {
    .name = "source",
    .purpose = "show a file's or a function's source, with the cost of each line",
    .help = "Usage: libprof source [OPTION]... SOURCE|FUNCTION [FILE]...\n"
            "Show each line with its executions, its own instructions, and the library calls\n"
            "made there with their cost, from a profile made with --detail=line. SOURCE is a\n"
            "path or the end of one. If it has changed since the run, only figures are "
            "shown.\n" LP_FUNCTION_HELP,
    .operands = LP_TAKES_SOURCE_AND_PROFILES,
    .run = source,
};
