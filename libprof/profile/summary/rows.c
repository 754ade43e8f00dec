/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "base/sort.h"
#include "profile/summary/summary.h"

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
        calls[i] = lp_profile_function(profile, i)->self.library_calls;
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
        LpSummaryRow row = {lp_profile_text(profile, function->key.name),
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

typedef struct {
    const Entry *entries;
    LpSortOrder sort;
} Ranking;

static bool ranks_before(const void *items, uint32_t left_index, uint32_t right_index)
{
    const Ranking *ranking = items;
    const Entry *left = &ranking->entries[left_index], *right = &ranking->entries[right_index];
    if (left->key.rejected != right->key.rejected)
        return right->key.rejected;
    if (ranking->sort == LP_SORT_CALLS && left->row.calls != right->row.calls)
        return left->row.calls > right->row.calls;
    if (ranking->sort != LP_SORT_NAME && left->row.cost != right->row.cost)
        return left->row.cost > right->row.cost;
    return lp_compare(left->row.name, right->row.name) < 0;
}

static void sort_entries(Entry *entries, uint32_t count, LpSortOrder sort)
{
    uint32_t *order = lp_sorted_order(&(Ranking){entries, sort}, count, ranks_before);
    Entry *sorted = lp_allocate(count, sizeof *sorted);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = entries[order[i]];
    for (uint32_t i = 0; i < count; i++)
        entries[i] = sorted[i];
    lp_free(sorted);
    lp_free(order);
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
    sort_entries(entries, summary.count, by_name ? LP_SORT_COST : options->sort);
    if (by_name)
        sort_entries(entries, summary.listed, LP_SORT_NAME);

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
