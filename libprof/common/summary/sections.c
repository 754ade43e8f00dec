/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each section is a blank line, a heading and indented lines, so that a script that reads the table
   above cannot take them for its rows. */
#include "common/summary/sections.h"

#include "common/base/sort.h"
#include "common/profile/labels.h"
#include "common/summary/columns.h"
#include "common/summary/grid.h"
#include "common/summary/real_waits.h"
#include "common/summary/thread_times.h"
#include "common/summary/top_syscalls.h"

#define INDENT "  "
#define COLUMN(member, heading, ...) {heading, false, 0},
#define CELL(member, heading, format, ...) lp_grid_cell(grid, format(shown->member).text);

enum {
    MOST_COLUMNS = 8,
    FEWEST_FAILURES = 10, /* any program looks for a few files that are not there */
    SHORTEST_COUNTED_WAIT_NS = 1000 * 1000,
    SHORTEST_WAIT_NS = 50 * 1000 * 1000, /* the limit under a metric that leaves waits out */
};

typedef struct {
    LpWriter *out;
    const LpProfile *profile;
    const LpSummary *summary;
    bool includes_waits;
    const LpThreadTimes *times;
    LpSectionRoom room; /* what is left of it */
    LpWriter left_out;  /* the headings of the tables that found no room */
} Page;

typedef struct {
    const char *heading;
    LpGridColumn columns[MOST_COLUMNS + 1];
    uint64_t (*weigh)(const Page *page, const void *record); /* 0 leaves the record out */
    void (*add_row)(const Page *page, LpGrid *grid, const void *record);
    bool is_slowed; /* in wall mode, its times are lengthened by Valgrind */
} Section;

static uint32_t rows_for_next_table(const Page *page)
{
    return page->room.tables ? page->room.rows : 0;
}

/* Takes the room for a table that has `count` rows to show, or notes that it is left out. */
static void account_for_table(Page *page, const char *heading, uint32_t count)
{
    if (!count)
        return;
    if (page->room.tables) {
        page->room.tables--;
        return;
    }
    lp_write(&page->left_out, page->left_out.size ? ", " : "");
    lp_write(&page->left_out, heading);
    lp_write(&page->left_out, " (");
    lp_write(&page->left_out, lp_grouped(count).text);
    lp_write(&page->left_out, ")");
}

static void write_left_out(Page *page)
{
    if (!page->left_out.size)
        return;
    lp_end_line(page->out, "");
    lp_write(page->out, "No room for: ");
    lp_write_bytes(page->out, page->left_out.bytes, page->left_out.size);
    lp_end_line(page->out, ". See libprof flat --top=20.");
    lp_free(page->left_out.bytes);
}

/* Lists the records with the largest weights. Writes nothing if every weight is 0. */
static void write_section(Page *page, const Section *section, const LpTable *records)
{
    uint64_t *weights = lp_allocate(records->count, sizeof *weights);
    uint32_t count = 0;
    for (uint32_t i = 0; i < records->count; i++) {
        weights[i] = section->weigh(page, lp_table_at(records, i));
        count += weights[i] > 0;
    }
    uint32_t *order =
        lp_largest_first(&(LpTable){weights, records->count, .record_size = sizeof *weights}, 0);
    lp_free(weights);
    uint32_t rows = rows_for_next_table(page);
    account_for_table(page, section->heading, count);
    if (!count || !rows) {
        lp_free(order);
        return;
    }

    lp_end_line(page->out, "");
    lp_write(page->out, section->heading);
    if (section->is_slowed && page->includes_waits)
        lp_write(page->out, ", under Valgrind");
    lp_end_heading(page->out, rows, count, NULL);
    LpGrid grid = {.columns = section->columns, .indent = INDENT};
    for (size_t i = 0; i < rows && i < count; i++)
        section->add_row(page, &grid, lp_table_at(records, order[i]));
    lp_free(order);
    lp_grid_write(&grid, page->out);
}

static const char *known_text(const Page *page, LpText text)
{
    return text == LP_UNKNOWN ? "" : lp_profile_text(page->profile, text);
}

static uint64_t cost_of_rows(const LpSummary *summary)
{
    return summary->loader + summary->program + summary->library;
}

static uint64_t weigh_kernel_time(const Page *page, const void *record)
{
    const LpSummaryRow *row = record;
    uint64_t kernel_ns = row->kernel_ns < row->cost ? row->kernel_ns : row->cost;
    return kernel_ns >= cost_of_rows(page->summary) / 100 ? kernel_ns : 0;
}

static void add_kernel_time(const Page *page, LpGrid *grid, const void *record)
{
    const LpSummaryRow *row = record;
    uint64_t kernel_ns = weigh_kernel_time(page, row);
    lp_grid_name_cell(grid, row->name);
    lp_grid_cell(grid, lp_duration(row->cost - kernel_ns).text);
    lp_grid_cell(grid, lp_duration(kernel_ns).text);
}

static const Section kernel_time = {
    "Time in the kernel", {{"Function", true, 0}, {"Running", false, 9}, {"In kernel", false, 0}},
    weigh_kernel_time,    add_kernel_time,
    .is_slowed = true,
};

static uint32_t index_of_thread(const Page *page, const LpThread *thread)
{
    return (uint32_t)(thread - (const LpThread *)page->profile->threads.records);
}

/* An idle thread is listed too. */
static uint64_t weigh_thread(const Page *page, const void *record)
{
    return 1 + lp_thread_work(page->profile, page->times, index_of_thread(page, record));
}

static void add_thread_times(LpGrid *grid, const LpThreadTimes *shown)
{
    LP_THREAD_TIMES(CELL)
}

static void add_thread(const Page *page, LpGrid *grid, const void *record)
{
    const LpThread *shown = record;
    lp_grid_cell(grid, lp_decimal(shown->key.tid).text);
    lp_grid_cell(grid, known_text(page, shown->name));
    LP_THREAD_COUNTS(CELL)
    add_thread_times(grid, &page->times[index_of_thread(page, shown)]);
}

static const Section threads = {
    "Threads",
    {{"Id", true, 0}, {"Name", true, 0}, LP_THREAD_COUNTS(COLUMN) LP_THREAD_TIMES(COLUMN)},
    weigh_thread,
    add_thread,
    .is_slowed = true,
};

static uint64_t weigh_wait(const Page *page, const void *record)
{
    const LpWait *wait = record;
    uint64_t least = cost_of_rows(page->summary) / 100;
    bool matters = page->includes_waits
                       ? wait->total_ns >= SHORTEST_COUNTED_WAIT_NS && wait->total_ns >= least
                       : wait->total_ns >= SHORTEST_WAIT_NS;
    return matters ? wait->total_ns : 0;
}

static void add_wait(const Page *page, LpGrid *grid, const void *record)
{
    const LpWait *shown = record;
    lp_grid_name_cell(grid, lp_function_name(page->profile, shown->key.function));
    lp_grid_cell(grid, known_text(page, shown->key.subject));
    LP_WAIT_FIGURES(CELL)
    lp_write_label(&grid->cells, page->profile, shown->key.caller);
    if (shown->key.place.line) {
        lp_write(&grid->cells, " (");
        lp_write_file_and_line(&grid->cells, page->profile, shown->key.place);
    }
    lp_grid_cell(grid, shown->key.place.line ? ")" : "");
}

static const Section waits = {
    "Waits",
    {{"Function", true, 0}, {"On", true, 0}, LP_WAIT_FIGURES(COLUMN){"Called from", true, 0}},
    weigh_wait,
    add_wait,
    .is_slowed = false,
};

static uint64_t weigh_failures(const Page *page, const void *record)
{
    const LpSyscalls *calls = record;
    bool by_loader = lp_profile_function(page->profile, calls->key.function)->kind == LP_LOADER;
    bool matters = calls->key.error != LP_UNKNOWN && calls->count >= FEWEST_FAILURES && !by_loader;
    return matters ? calls->count : 0;
}

static void add_failures(const Page *page, LpGrid *grid, const void *record)
{
    const LpSyscalls *calls = record;
    lp_grid_name_cell(grid, lp_function_name(page->profile, calls->key.function));
    lp_grid_cell(grid, lp_profile_text(page->profile, calls->key.error));
    lp_grid_cell(grid, lp_grouped(calls->count).text);
}

static const Section failures = {
    "System calls that failed often",
    {{"Function", true, 0}, {"Error", true, 0}, {"Count", false, 0}},
    weigh_failures,
    add_failures,
    .is_slowed = false,
};

static uint64_t weigh_bytes(const Page *page, const void *record)
{
    (void)page;
    return ((const LpSummaryRow *)record)->bytes;
}

static void add_bytes(const Page *page, LpGrid *grid, const void *record)
{
    const LpSummaryRow *row = record;
    lp_grid_name_cell(grid, row->name);
    lp_grid_cell(grid, lp_byte_size(weigh_bytes(page, row)).text);
    lp_grid_cell(grid, lp_byte_size(lp_divide_rounded(row->bytes, row->calls)).text);
}

static const Section bytes = {
    "Bytes allocated or moved",
    {{"Function", true, 0}, {"Total", false, 0}, {"Per call", false, 0}},
    weigh_bytes,
    add_bytes,
    .is_slowed = false,
};

/* The table already shows the longest call of a function that was called once. */
static uint64_t weigh_longest(const Page *page, const void *record)
{
    const LpSummaryRow *row = record;
    return row->calls > 1 && row->longest >= cost_of_rows(page->summary) / 1000 ? row->longest : 0;
}

static void add_longest(const Page *page, LpGrid *grid, const void *record)
{
    const LpSummaryRow *row = record;
    LpNumber (*format)(uint64_t) = lp_unit_of(page->profile->metric)->brief;
    lp_grid_name_cell(grid, row->name);
    lp_grid_cell(grid, format(row->longest).text);
    lp_grid_cell(grid,
                 format(lp_divide_rounded(row->whole_cost - row->uncounted, row->calls)).text);
}

static const Section longest = {
    "Longest calls",   {{"Function", true, 0}, {"Longest", false, 0}, {"Average", false, 0}},
    weigh_longest,     add_longest,
    .is_slowed = true,
};

/* Times and switches add up over the parts; memory is the largest of any. */
static LpProcess sum_of_processes(const LpProfile *profile)
{
    LpProcess sum = {0};
    LP_EACH (const LpProcess, process, &profile->processes) {
        sum.elapsed_ns += process->elapsed_ns;
        sum.voluntary_switches += process->voluntary_switches;
        sum.involuntary_switches += process->involuntary_switches;
        for (size_t kind = 0; kind < LP_MEMORY_KINDS; kind++)
            if (process->peak_bytes[kind] > sum.peak_bytes[kind])
                sum.peak_bytes[kind] = process->peak_bytes[kind];
        if (!lp_starts_with(lp_profile_text(profile, sum.ending), "exit"))
            sum.ending = process->ending;
    }
    return sum;
}

static void write_process(const Page *page)
{
    static const char *const kinds[LP_MEMORY_KINDS] = {"code", "data", "heap", "stacks",
                                                       "anonymous"};
    LpWriter *out = page->out;
    LpProcess sum = sum_of_processes(page->profile);
    bool several = page->summary->process_count > 1;
    if (!sum.elapsed_ns)
        return;

    lp_end_line(out, "");
    lp_end_line(out, several ? "Processes, summed:" : "Process:");
    lp_write(out, INDENT);
    if (!several) {
        lp_write(out, lp_profile_text(page->profile, sum.ending));
        lp_write(out, "; ");
    }
    lp_write(out, lp_duration(sum.elapsed_ns).text);
    lp_write(out, " elapsed; context switches: ");
    lp_write(out, lp_grouped(sum.voluntary_switches).text);
    lp_write(out, " voluntary, ");
    lp_write(out, lp_grouped(sum.involuntary_switches).text);
    lp_end_line(out, " involuntary");

    lp_write(out, several ? INDENT "largest peak mapped:" : INDENT "peak mapped:");
    for (size_t kind = 0; kind < LP_MEMORY_KINDS; kind++) {
        lp_write(out, kind ? ", " : " ");
        lp_write(out, kinds[kind]);
        lp_write(out, " ");
        lp_write(out, lp_byte_size(sum.peak_bytes[kind]).text);
    }
    lp_end_line(out, "");
}

void lp_write_summary_sections(LpWriter *out, const LpProfile *profile, const LpSummary *summary,
                               LpSectionRoom room)
{
    LpThreadTimes *times = lp_thread_times(profile);
    LpTable real_waits = lp_real_waits(profile);
    Page page = {out,   profile,     summary, lp_metrics[profile->metric].includes_waits,
                 times, .room = room};
    LpTable rows = {summary->rows, summary->kept, .record_size = sizeof(LpSummaryRow)};

    write_section(&page, &waits, &real_waits);
    if (page.includes_waits)
        write_section(&page, &kernel_time, &rows);
    if (profile->threads.count > summary->process_count)
        write_section(&page, &threads, &profile->threads);
    uint32_t costly_calls = lp_write_top_syscalls(out, profile, rows_for_next_table(&page));
    account_for_table(&page, LP_TOP_SYSCALLS_HEADING, costly_calls);
    write_section(&page, &failures, &profile->syscalls);
    if (profile->call_stats) {
        write_section(&page, &bytes, &rows);
        write_section(&page, &longest, &rows);
    }
    write_left_out(&page);
    write_process(&page);
    lp_table_clear(&real_waits);
    lp_free(times);
}
