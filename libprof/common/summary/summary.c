/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/summary/summary.h"

#include "common/summary/grid.h"
#include "common/summary/sections.h"
#include "common/summary/top_findings.h"
#include "common/summary/top_lines.h"

/* Valgrind's banner is longest in a log file, where it also names the parent process. An empty line
   comes before the summary. After it come another, and the line that names the profile. */
enum { SCREEN_LINES = 48, BANNER_LINES = 6, FRAMING_LINES = 3 };
enum { MOST_LINES = SCREEN_LINES - BANNER_LINES - FRAMING_LINES, MOST_PROGRAMS_NAMED = 3 };

/* How many rows each part of the summary may have. */
typedef struct {
    uint32_t functions; /* the fewest to which the table may be cut */
    LpSectionRoom sections;
    uint32_t costly_lines, findings;
} Layout;

#define ALL UINT32_MAX

/* The first layout that fits is used, or else the last. The findings give way after all else. */
static const Layout layouts[] = {
    {12, {ALL, 5}, 5, 3}, {8, {ALL, 3}, 4, 3}, {5, {ALL, 3}, 3, 3}, {4, {ALL, 2}, 3, 3},
    {3, {ALL, 1}, 3, 3},  {3, {3, 1}, 3, 3},   {3, {2, 1}, 3, 3},   {3, {1, 1}, 3, 3},
    {3, {0, 0}, 3, 3},    {2, {0, 0}, 1, 3},   {2, {0, 0}, 1, 2},   {2, {0, 0}, 1, 1},
};

/* The part of a child's run between fork and exec bears its parent's program name, which would
   mislead in the title. */
static bool only_leads_to_exec(const LpProfile *profile, const LpProcess *part)
{
    return part->parent_pid && !part->key.part &&
           lp_starts_with(lp_profile_text(profile, part->ending), "exec");
}

static bool has_other_parts(const LpProfile *profile)
{
    LP_EACH (const LpProcess, part, &profile->processes)
        if (!only_leads_to_exec(profile, part))
            return true;
    return false;
}

static void write_programs(LpWriter *out, const LpProfile *profile)
{
    LpText named[MOST_PROGRAMS_NAMED];
    size_t count = 0;
    bool can_omit = has_other_parts(profile);
    LP_EACH (const LpProcess, process, &profile->processes) {
        size_t i = 0;
        while (i < count && named[i] != process->program)
            i++;
        if (i < count || (can_omit && only_leads_to_exec(profile, process)))
            continue;
        lp_write(out, count ? ", " : "");
        if (count == MOST_PROGRAMS_NAMED) {
            lp_write(out, "...");
            return;
        }
        lp_write(out, lp_profile_text(profile, process->program));
        named[count++] = process->program;
    }
}

static void write_title(LpWriter *out, const LpProfile *profile, const LpSummary *summary)
{
    const LpProcess *first = profile->processes.records;
    lp_write(out, "Resource usage profile");
    if (!profile->processes.count) {
        lp_end_line(out, "");
        return;
    }
    if (summary->process_count == 1) {
        lp_write(out, " for process ");
        lp_write_decimal(out, first->key.pid);
    } else {
        lp_write(out, " for ");
        lp_write(out, lp_grouped(summary->process_count).text);
        lp_write(out, " processes");
    }
    lp_write(out, " (");
    write_programs(out, profile);
    lp_end_line(out, ")");
}

typedef struct {
    LpGrid grid;
    const LpUnit *unit;
    bool has_measured_column;
    uint64_t sum, measured_sum; /* the sums of the rows so far */
} Table;

/* Seconds are printed with their last digit rounded off. This rounds the running sum instead of
   each row. So the column adds up exactly, and each row is off by at most one in its last digit. */
static LpNumber rounded_cost(const Table *table, const LpSummaryLine *line, uint64_t cost,
                             uint64_t *sum)
{
    if (line->is_total || line->is_outside_total)
        return table->unit->aligned(cost);
    uint64_t unit = table->unit->resolution;
    uint64_t before = lp_divide_rounded(*sum, unit);
    *sum += cost;
    return table->unit->aligned((lp_divide_rounded(*sum, unit) - before) * unit);
}

static void add_line(void *context, const LpSummary *summary, const LpSummaryLine *line)
{
    Table *table = context;
    LpGrid *grid = &table->grid;
    bool is_only_measured = table->has_measured_column && line->is_outside_total;
    LpNumber average = line->calls ? lp_cost_per_call(line, table->unit) : (LpNumber){"-"};
    lp_grid_name_cell(grid, line->name);
    lp_grid_cell(grid,
                 is_only_measured ? "" : rounded_cost(table, line, line->cost, &table->sum).text);
    lp_grid_cell(grid,
                 line->is_outside_total ? "" : lp_percentage(line->cost, summary->total).text);
    lp_grid_cell(grid, line->has_calls ? lp_grouped(line->calls).text : "");
    lp_grid_cell(grid, line->has_average ? average.text : "");
    lp_grid_cell(grid,
                 line->has_library_share ? lp_percentage(line->cost, summary->library).text : "");
    if (table->has_measured_column)
        lp_grid_cell(grid, rounded_cost(table, line, line->measured, &table->measured_sum).text);
}

static void write_table(LpWriter *out, const LpProfile *profile, const LpSummary *summary)
{
    const LpUnit *unit = lp_unit_of(profile->metric);
    bool has_measured_column = profile->metric == LP_METRIC_NATIVE_WALL;
    const LpGridColumn columns[] = {
        {"Name", true, 20},
        {unit->summary_heading, false, 14},
        {"Pct.", false, 7},
        {"Calls", false, 8},
        {unit->per_call_heading, false, 11},
        {"Lib.Pct.", false, 9},
        {has_measured_column ? LP_MEASURED_HEADING : NULL, false, 0},
        {0},
    };
    Table table = {
        .grid.columns = columns, .unit = unit, .has_measured_column = has_measured_column};
    lp_each_summary_line(summary, profile->metric, add_line, &table);
    lp_grid_write(&table.grid, out);
}

/* Time in the kernel and the longest calls have no native estimate, so the sections show measured
   time. */
static void write_sections(LpWriter *out, const LpProfile *profile, const LpSummaryOptions *options,
                           const LpSummary *summary, LpSectionRoom room)
{
    if (profile->metric != LP_METRIC_NATIVE_WALL) {
        lp_write_summary_sections(out, profile, summary, room);
        return;
    }
    LpProfile measured = lp_as_measured(profile);
    LpSummary of_measured = lp_summarize(&measured, options);
    lp_write_summary_sections(out, &measured, &of_measured, room);
    lp_summary_free(&of_measured);
}

static void write_note(LpWriter *out, const char *text)
{
    lp_write(out, "Note: ");
    for (; *text; text++) {
        if (*text == '\n') {
            lp_end_line(out, "");
            lp_write(out, "      ");
        } else {
            lp_write_char(out, *text);
        }
    }
    lp_end_line(out, "");
}

static void write_notes(LpWriter *out, const LpProfile *profile)
{
    const LpMetricType *metric = &lp_metrics[profile->metric];
    if (metric->caveat || profile->foreign || profile->warnings.count)
        lp_end_line(out, "");
    if (metric->caveat)
        write_note(out, metric->caveat);
    if (metric->has_overhead)
        lp_end_line(out, "      Measurement overhead lies outside Entire program.");
    if (profile->foreign)
        write_note(out, "callgrind made this profile, so the rows are the C library's internal\n"
                        "functions, with their self cost and the calls from every caller.");
    LP_EACH (const LpWarning, warning, &profile->warnings) {
        lp_write(out, "Warning: ");
        lp_end_line(out, lp_profile_text(profile, warning->key));
    }
}

/* What is the same in every layout. */
typedef struct {
    const LpProfile *profile;
    LpProfile shown; /* in the metric for people */
    LpTopLines top_lines;
    LpAdviceList advice;
} Contents;

static bool append(void *text, const char *bytes, size_t size)
{
    lp_write_bytes(text, bytes, size);
    return true;
}

/* The caller frees the result's bytes. */
static LpWriter lay_out(const Contents *contents, const LpSummaryOptions *options, Layout layout)
{
    const LpProfile *shown = &contents->shown;
    LpWriter text = {0}, out = {.sink = append, .context = &text};
    LpSummary summary = lp_summarize(shown, options);
    write_title(&out, shown, &summary);
    write_table(&out, shown, &summary);
    write_sections(&out, shown, options, &summary, layout.sections);
    write_notes(&out, shown);
    lp_write_top_lines(&out, shown, &contents->top_lines, layout.costly_lines);
    lp_write_top_findings(&out, contents->profile, &contents->advice, layout.findings);
    lp_summary_free(&summary);
    lp_writer_close(&out);
    return text;
}

static bool fits(const LpWriter *text, const LpSummaryOptions *options)
{
    uint32_t lines = options->lines_of_children;
    for (size_t i = 0; i < text->size; i++)
        lines += text->bytes[i] == '\n';
    return lines <= MOST_LINES;
}

/* Wall time and call statistics add sections, which are what the user ran the program for. */
bool lp_keeps_to_one_screen(const LpProfile *profile, const LpSummaryOptions *options)
{
    return !options->is_top_given && !lp_metrics[profile->metric].includes_waits &&
           !profile->call_stats;
}

/* Takes rows from the table one at a time, and moves to the next layout as the table runs short. */
static LpWriter fit_on_screen(const Contents *contents, LpSummaryOptions options)
{
    const Layout *layout = layouts, *last = &layouts[LP_LENGTH(layouts) - 1];
    bool may_cut = lp_keeps_to_one_screen(contents->profile, &options);
    for (;;) {
        LpWriter text = lay_out(contents, &options, *layout);
        bool can_cut_table = options.top > layout->functions;
        if (!may_cut || fits(&text, &options) || (!can_cut_table && layout == last))
            return text;
        lp_free(text.bytes);
        if (can_cut_table)
            options.top--;
        else
            layout++;
    }
}

bool lp_write_summary(const LpProfile *profile, const LpSummaryOptions *options, LpSink *sink,
                      void *context)
{
    Contents contents = {profile, .shown = *profile, .advice = lp_gather_advice(profile)};
    contents.shown.metric = lp_metric_for_people(profile);
    contents.top_lines = lp_find_top_lines(&contents.shown);

    LpWriter text = fit_on_screen(&contents, *options), out = {.sink = sink, .context = context};
    for (size_t i = 0; i < text.size; i++) {
        lp_write_char(&out, text.bytes[i]);
        if (text.bytes[i] == '\n')
            lp_writer_flush(&out);
    }
    lp_free(text.bytes);
    lp_free(contents.advice.items);
    lp_top_lines_free(&contents.top_lines);
    return lp_writer_close(&out);
}
