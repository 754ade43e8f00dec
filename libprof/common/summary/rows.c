/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/summary/rows.h"

#include "common/base/sort.h"
#include "common/profile/labels.h"

typedef struct {
    struct {
        LpText name;
        uint32_t rejected;
    } key;
    LpSummaryRow row;
} Entry;

static void add_row(LpSummaryRow *sum, const LpSummaryRow *row)
{
    sum->cost += row->cost;
    sum->measured += row->measured;
    sum->calls += row->calls;
    sum->kernel_ns += row->kernel_ns;
    sum->bytes += row->bytes;
    sum->uncounted += row->uncounted;
    sum->waiting += row->waiting;
    sum->whole_cost += row->whole_cost;
    if (row->longest > sum->longest)
        sum->longest = row->longest;
}

/* Callgrind's files have no LibCalls, so their arcs are counted. */
static uint64_t *count_calls(const LpProfile *profile)
{
    uint64_t *calls = lp_allocate(profile->functions.count, sizeof *calls);
    for (uint32_t i = 0; i < profile->functions.count && !profile->foreign; i++)
        calls[i] = lp_profile_function(profile, i)->self.of[LP_LIBRARY_CALLS];
    if (profile->foreign)
        LP_EACH (const LpArc, arc, &profile->arcs)
            calls[arc->key.callee] += arc->calls;
    return calls;
}

static uint64_t at_most(uint64_t value, uint64_t limit)
{
    return value < limit ? value : limit;
}

static LpSummaryRow row_of(const LpProfile *profile, uint32_t index, uint64_t calls,
                           bool sets_waiting_apart)
{
    const LpFunction *function = lp_profile_function(profile, index);
    uint64_t cost = lp_profile_metric(profile, function->self);
    uint64_t waiting = at_most(function->self.of[LP_WAITING_NS], cost);
    uint64_t apart = sets_waiting_apart ? waiting : 0;
    return (LpSummaryRow){
        .name = lp_function_name(profile, index),
        .cost = cost - apart,
        .calls = calls,
        .kernel_ns = function->kernel_ns - at_most(apart, function->kernel_ns),
        .longest = function->longest,
        .bytes = function->bytes,
        .uncounted = function->uncounted,
        .waiting = waiting,
        .whole_cost = cost,
        .measured = function->self.of[LP_NS] - at_most(apart, function->self.of[LP_NS]),
    };
}

static void gather(const LpProfile *profile, const LpSummaryOptions *options, LpSummary *summary,
                   LpTable *entries)
{
    uint64_t *calls = count_calls(profile);
    uint64_t *sums[] = {[LP_PROGRAM] = &summary->program,
                        [LP_LIBRARY] = &summary->library,
                        [LP_LOADER] = &summary->loader};
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        const LpFunction *function = lp_profile_function(profile, i);
        LpSummaryRow row = row_of(profile, i, calls[i], options->sets_waiting_apart);
        summary->total += row.whole_cost;
        summary->waiting += row.waiting;
        summary->loader_waiting += function->kind == LP_LOADER ? row.waiting : 0;
        summary->program_waiting += function->kind == LP_PROGRAM ? row.waiting : 0;
        summary->measured_total += function->self.of[LP_NS];
        summary->measured_loader += function->kind == LP_LOADER ? row.measured : 0;
        summary->measured_program += function->kind == LP_PROGRAM ? row.measured : 0;
        *sums[function->kind] += row.cost;
        if (function->kind != LP_LIBRARY || (!row.whole_cost && !row.measured && !row.calls))
            continue;
        bool rejected = options->keep && !options->keep(profile, function, options->keep_context);
        Entry wanted = {.key = {function->key.name, rejected}};
        Entry *entry = lp_table_get(entries, &wanted.key);
        entry->row.name = row.name;
        add_row(&entry->row, &row);
    }
    lp_free(calls);
}

static int compare_entries(const void *one, const void *other, void *context)
{
    const Entry *left = one, *right = other;
    LpSortOrder sort = *(const LpSortOrder *)context;
    if (left->key.rejected != right->key.rejected)
        return lp_rising(left->key.rejected, right->key.rejected);
    if (sort == LP_SORT_CALLS && left->row.calls != right->row.calls)
        return lp_rising(right->row.calls, left->row.calls);
    if (sort != LP_SORT_NAME && left->row.cost != right->row.cost)
        return lp_rising(right->row.cost, left->row.cost);
    return lp_compare(left->row.name, right->row.name);
}

static uint32_t count_processes(const LpProfile *profile)
{
    typedef struct {
        uint32_t key;
    } Pid;
    LpTable pids = LP_TABLE_OF(Pid);
    LP_EACH (const LpProcess, process, &profile->processes)
        lp_table_add(&pids, &process->key.pid);
    uint32_t count = pids.count ? pids.count : 1;
    lp_table_clear(&pids);
    return count;
}

LpSummary lp_summarize(const LpProfile *profile, const LpSummaryOptions *options)
{
    LpSummary summary = {.process_count = count_processes(profile)};
    LP_EACH (const LpProcess, process, &profile->processes)
        summary.overhead_ns += process->overhead_ns;

    LpTable table = LP_TABLE_OF(Entry);
    gather(profile, options, &summary, &table);
    summary.has_waiting_apart = options->sets_waiting_apart && summary.waiting;
    Entry *entries = table.records;
    summary.count = table.count;
    for (uint32_t i = 0; i < summary.count; i++)
        summary.kept += !entries[i].key.rejected;
    summary.listed = options->top && options->top < summary.kept ? options->top : summary.kept;

    bool by_name = options->sort == LP_SORT_NAME;
    LpSortOrder choice = by_name ? LP_SORT_COST : options->sort;
    lp_sort(entries, summary.count, sizeof *entries, compare_entries, &choice);
    if (by_name)
        lp_sort(entries, summary.listed, sizeof *entries, compare_entries, &options->sort);

    summary.rows = lp_allocate(summary.count, sizeof *summary.rows);
    for (uint32_t i = 0; i < summary.count; i++) {
        summary.rows[i] = entries[i].row;
        if (i >= summary.listed)
            add_row(&summary.others, &entries[i].row);
    }
    lp_table_clear(&table);
    return summary;
}

void lp_summary_free(LpSummary *summary)
{
    lp_free(summary->rows);
}

LpNumber lp_cost_per_call(const LpSummaryLine *line, const LpUnit *unit)
{
    return unit->is_time ? lp_average_duration(line->cost, line->calls)
                         : unit->aligned(lp_divide_rounded(line->cost, line->calls));
}

void lp_name_other_functions(LpWriter *out, uint32_t count)
{
    lp_write(out, lp_grouped(count).text);
    lp_write(out, " other function");
    lp_write(out, lp_plural(count));
    lp_write_char(out, '\0');
}

static uint64_t waiting_within(const LpSummary *summary, uint64_t waiting)
{
    return summary->has_waiting_apart ? 0 : waiting;
}

void lp_each_summary_line(const LpSummary *summary, LpMetric metric, LpAddSummaryLine *add,
                          void *context)
{
    const LpSummaryLine sums[] = {
        {"total", "Entire program", summary->total, summary->process_count, .has_calls = true,
         .has_average = true, .is_total = true, .waiting = summary->waiting,
         .measured = summary->measured_total},
        {"loader", "Dynamic loader", .cost = summary->loader,
         .waiting = waiting_within(summary, summary->loader_waiting),
         .measured = summary->measured_loader},
        {"program", "Program code", .cost = summary->program,
         .waiting = waiting_within(summary, summary->program_waiting),
         .measured = summary->measured_program},
    };
    for (size_t i = 0; i < LP_LENGTH(sums); i++)
        add(context, summary, &sums[i]);
    for (const LpSummaryRow *row = summary->rows; row < summary->rows + summary->listed; row++)
        add(context, summary,
            &(LpSummaryLine){"library", row->name, row->cost, row->calls, .has_calls = true,
                             .has_average = true, .has_library_share = true,
                             .waiting = waiting_within(summary, row->waiting),
                             .measured = row->measured});
    if (summary->listed < summary->count) {
        LpWriter name = {0};
        lp_name_other_functions(&name, summary->count - summary->listed);
        add(context, summary,
            &(LpSummaryLine){"others", name.bytes, summary->others.cost, summary->others.calls,
                             .has_calls = true, .has_library_share = true,
                             .waiting = waiting_within(summary, summary->others.waiting),
                             .measured = summary->others.measured});
        lp_free(name.bytes);
    }
    if (summary->has_waiting_apart)
        add(context, summary,
            &(LpSummaryLine){"waiting", "Time spent waiting", summary->waiting,
                             .waiting = summary->waiting, .measured = summary->waiting});
    if (lp_metrics[metric].has_overhead)
        add(context, summary,
            &(LpSummaryLine){"overhead", "Measurement overhead", summary->overhead_ns,
                             .is_outside_total = true, .measured = summary->overhead_ns});
}
