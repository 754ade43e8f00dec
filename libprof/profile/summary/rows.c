/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile/summary/rows.h"

#include "base/sort.h"
#include "profile/labels.h"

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
    sum->calls += row->calls;
    sum->kernel_ns += row->kernel_ns;
    sum->bytes += row->bytes;
    sum->uncounted += row->uncounted;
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

static void gather(const LpProfile *profile, const LpSummaryOptions *options, LpSummary *summary,
                   LpTable *entries)
{
    uint64_t *calls = count_calls(profile);
    uint64_t *sums[] = {[LP_PROGRAM] = &summary->program,
                        [LP_LIBRARY] = &summary->library,
                        [LP_LOADER] = &summary->loader};
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        const LpFunction *function = lp_profile_function(profile, i);
        LpSummaryRow row = {lp_function_name(profile, i),
                            lp_profile_metric(profile, function->self),
                            calls[i],
                            function->kernel_ns,
                            function->longest,
                            function->bytes,
                            function->uncounted};
        summary->total += row.cost;
        *sums[function->kind] += row.cost;
        if (function->kind != LP_LIBRARY || (!row.cost && !row.calls))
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

void lp_name_other_functions(LpWriter *out, uint32_t count)
{
    lp_write(out, lp_grouped(count).text);
    lp_write(out, " other function");
    lp_write(out, lp_plural(count));
    lp_write_char(out, '\0');
}

void lp_each_summary_line(const LpSummary *summary, LpMetric metric, LpAddSummaryLine *add,
                          void *context)
{
    const LpSummaryLine sums[] = {
        {"total", "Entire program", summary->total, summary->process_count, .has_calls = true,
         .has_average = true, .is_total = true},
        {"loader", "Dynamic loader", .cost = summary->loader},
        {"program", "Program code", .cost = summary->program},
    };
    for (size_t i = 0; i < LP_LENGTH(sums); i++)
        add(context, summary, &sums[i]);
    for (const LpSummaryRow *row = summary->rows; row < summary->rows + summary->listed; row++)
        add(context, summary,
            &(LpSummaryLine){"library", row->name, row->cost, row->calls, .has_calls = true,
                             .has_average = true, .has_library_share = true});
    if (summary->listed < summary->count) {
        LpWriter name = {0};
        lp_name_other_functions(&name, summary->count - summary->listed);
        add(context, summary,
            &(LpSummaryLine){"others", name.bytes, summary->others.cost, summary->others.calls,
                             .has_calls = true, .has_library_share = true});
        lp_free(name.bytes);
    }
    if (lp_metrics[metric].has_overhead)
        add(context, summary,
            &(LpSummaryLine){"overhead", "Measurement overhead", summary->overhead_ns,
                             .is_outside_total = true});
}
