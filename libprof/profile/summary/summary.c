/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile/summary/summary.h"

#include "profile/summary/grid.h"
#include "profile/summary/sections.h"

enum { MOST_PROGRAMS_NAMED = 3 };

static void write_programs(LpWriter *out, const LpProfile *profile)
{
    LpText named[MOST_PROGRAMS_NAMED];
    size_t count = 0;
    LP_EACH (const LpProcess, process, &profile->processes) {
        size_t i = 0;
        while (i < count && named[i] != process->program)
            i++;
        if (i < count)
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
    const LpSummary *summary;
    bool wall;
    uint64_t sum; /* of the rows so far */
} Table;

typedef enum { SHOW_CALLS = 1, SHOW_AVERAGE = 2, SHOW_LIBRARY_SHARE = 4 } Shown;

static LpNumber cost_text(const Table *table, uint64_t cost)
{
    return table->wall ? lp_seconds(cost) : lp_grouped(cost);
}

/* Seconds lose a digit in print. Rounding the running sum, not each row, keeps the column's sum
   exact, and each row within one in the last place. */
static uint64_t rounded_cost(Table *table, uint64_t cost)
{
    uint64_t unit = table->wall ? LP_NS_PER_LAST_PLACE : 1;
    uint64_t before = lp_divide_rounded(table->sum, unit);
    table->sum += cost;
    return (lp_divide_rounded(table->sum, unit) - before) * unit;
}

static void add_row(Table *table, const char *name, uint64_t cost, uint64_t calls, Shown shown)
{
    LpGrid *grid = &table->grid;
    uint64_t rounded = rounded_cost(table, cost);
    LpNumber average = cost_text(table, lp_divide_rounded(rounded, calls));
    LpNumber library_share = lp_percentage(cost, table->summary->library);

    lp_grid_cell(grid, name);
    lp_grid_cell(grid, cost_text(table, rounded).text);
    lp_grid_cell(grid, lp_percentage(cost, table->summary->total).text);
    lp_grid_cell(grid, shown & SHOW_CALLS ? lp_grouped(calls).text : "");
    lp_grid_cell(grid, !(shown & SHOW_AVERAGE) ? "" : calls ? average.text : "-");
    lp_grid_cell(grid, shown & SHOW_LIBRARY_SHARE ? library_share.text : "");
}

static void write_table(LpWriter *out, const LpProfile *profile, const LpSummary *summary)
{
    bool wall = profile->metric == LP_METRIC_WALL;
    const LpGridColumn columns[] = {
        {"Name", true, 20},
        {wall ? "Duration" : "Instructions", false, 14},
        {"Pct.", false, 7},
        {"Calls", false, 8},
        {wall ? "Sec/Call" : "Instr/Call", false, 11},
        {"Lib.Pct.", false, 9},
        {0},
    };
    Table table = {.grid.columns = columns, .summary = summary, .wall = wall};

    add_row(&table, "Entire program", summary->total, summary->process_count,
            SHOW_CALLS | SHOW_AVERAGE);
    table.sum = 0;
    add_row(&table, "Dynamic loader", summary->loader, 0, 0);
    add_row(&table, "Program code", summary->program, 0, 0);
    for (const LpSummaryRow *row = summary->rows; row < summary->rows + summary->listed; row++)
        add_row(&table, row->name, row->cost, row->calls,
                SHOW_CALLS | SHOW_AVERAGE | SHOW_LIBRARY_SHARE);

    uint32_t others = summary->count - summary->listed;
    if (others) {
        lp_write(&table.grid.cells, lp_grouped(others).text);
        add_row(&table, others == 1 ? " other function" : " other functions", summary->others.cost,
                summary->others.calls, SHOW_CALLS | SHOW_LIBRARY_SHARE);
    }
    if (wall) {
        lp_grid_cell(&table.grid, "Measurement overhead");
        lp_grid_cell(&table.grid, lp_seconds(summary->overhead_ns).text);
        for (const LpGridColumn *column = &columns[2]; column->heading; column++)
            lp_grid_cell(&table.grid, "");
    }
    lp_grid_write(&table.grid, out);
}

static void write_notes(LpWriter *out, const LpProfile *profile)
{
    bool wall = profile->metric == LP_METRIC_WALL;
    if (wall || profile->foreign || profile->warnings.count)
        lp_end_line(out, "");
    if (wall) {
        lp_end_line(out, "Note: waits are real time, but running time is slowed by Valgrind. "
                         "There is no");
        lp_end_line(out, "      vDSO, so clock_gettime and its like make real system calls.");
        lp_end_line(out, "      Measurement overhead lies outside Entire program.");
    }
    if (profile->foreign) {
        lp_end_line(out, "Note: callgrind made this profile, so the rows are the C library's "
                         "internal");
        lp_end_line(out, "      functions, with their self cost and the calls from every caller.");
    }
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
    lp_summary_free(&summary);
    return lp_writer_close(&out);
}
