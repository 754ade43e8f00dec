/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile/summary/summary.h"

#include "profile/summary/grid.h"
#include "profile/summary/sections.h"
#include "profile/summary/top_findings.h"

enum { MOST_PROGRAMS_NAMED = 3 };

/* What a child does between fork and exec bears its parent's name, which would mislead. */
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
    uint64_t sum; /* of the rows so far */
} Table;

/* Seconds lose a digit in print. Rounding the running sum, not each row, keeps the column's sum
   exact, and each row within one in the last place. */
static uint64_t rounded_cost(Table *table, uint64_t cost)
{
    uint64_t unit = table->unit->resolution;
    uint64_t before = lp_divide_rounded(table->sum, unit);
    table->sum += cost;
    return (lp_divide_rounded(table->sum, unit) - before) * unit;
}

static void add_line(void *context, const LpSummary *summary, const LpSummaryLine *line)
{
    Table *table = context;
    LpGrid *grid = &table->grid;
    bool is_part = !line->is_total && !line->is_outside_total;
    uint64_t cost = rounded_cost(is_part ? table : &(Table){.unit = table->unit}, line->cost);
    LpNumber average =
        line->calls ? table->unit->aligned(lp_divide_rounded(cost, line->calls)) : (LpNumber){"-"};
    lp_grid_name_cell(grid, line->name);
    lp_grid_cell(grid, table->unit->aligned(cost).text);
    lp_grid_cell(grid,
                 line->is_outside_total ? "" : lp_percentage(line->cost, summary->total).text);
    lp_grid_cell(grid, line->has_calls ? lp_grouped(line->calls).text : "");
    lp_grid_cell(grid, line->has_average ? average.text : "");
    lp_grid_cell(grid,
                 line->has_library_share ? lp_percentage(line->cost, summary->library).text : "");
}

static void write_table(LpWriter *out, const LpProfile *profile, const LpSummary *summary)
{
    const LpUnit *unit = lp_unit_of(profile->metric);
    const LpGridColumn columns[] = {
        {"Name", true, 20},
        {unit->summary_heading, false, 14},
        {"Pct.", false, 7},
        {"Calls", false, 8},
        {unit->per_call_heading, false, 11},
        {"Lib.Pct.", false, 9},
        {0},
    };
    Table table = {.grid.columns = columns, .unit = unit};
    lp_each_summary_line(summary, profile->metric, add_line, &table);
    lp_grid_write(&table.grid, out);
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

bool lp_write_summary(const LpProfile *profile, const LpSummaryOptions *options, LpSink *sink,
                      void *context)
{
    LpWriter out = {.sink = sink, .context = context};
    LpSummary summary = lp_summarize(profile, options);
    write_title(&out, profile, &summary);
    write_table(&out, profile, &summary);
    lp_write_summary_sections(&out, profile, &summary);
    write_notes(&out, profile);
    lp_write_top_findings(&out, profile);
    lp_summary_free(&summary);
    return lp_writer_close(&out);
}
