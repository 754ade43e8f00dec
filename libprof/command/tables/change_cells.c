/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/tables/change_cells.h"

#include <stdio.h>

#include "command/analysis/system_call_changes.h"
#include "common/base/sort.h"

static LpSigned with_sign(const uint64_t figure[LP_SIDES], LpNumber size)
{
    LpSigned result;
    int64_t growth = lp_growth(figure);
    const char *sign = growth > 0 ? "+" : "-";
    snprintf(result.text, sizeof result.text, "%s%s", growth ? sign : "", size.text);
    return result;
}

LpSigned lp_cost_change(LpMetric metric, const uint64_t cost[LP_SIDES])
{
    return with_sign(cost, lp_unit_of(metric)->aligned(lp_size_of_change(cost)));
}

LpSigned lp_count_change(const uint64_t count[LP_SIDES])
{
    return with_sign(count, lp_grouped(lp_size_of_change(count)));
}

LpSigned lp_percent_change(const uint64_t figure[LP_SIDES])
{
    LpSigned result = {"new"};
    if (figure[LP_OLD])
        snprintf(result.text, sizeof result.text, lp_growth(figure) ? "%+.2f%%" : "%.2f%%",
                 100 * (double)lp_growth(figure) / (double)figure[LP_OLD]);
    return result;
}

void lp_cells_cost_change(LpReport *report, const uint64_t cost[LP_SIDES])
{
    lp_cell_cost(report, cost[LP_OLD]);
    lp_cell_cost(report, cost[LP_NEW]);
    lp_cell_signed(report, lp_growth(cost), lp_cost_change(report->metric, cost).text);
}

void lp_cells_count_change(LpReport *report, const uint64_t count[LP_SIDES])
{
    lp_cell_count(report, count[LP_OLD]);
    lp_cell_count(report, count[LP_NEW]);
    lp_cell_signed(report, lp_growth(count), lp_count_change(count).text);
}

void lp_cell_text_in(LpReport *report, const LpTexts *texts, LpText text)
{
    if (lp_cell_wanted(report, text != LP_UNKNOWN))
        lp_cell_text(report, lp_text(texts, text));
}

static bool changed_more(const void *items, uint32_t left, uint32_t right)
{
    const LpSystemCallChange *changes = items;
    return lp_size_of_change(changes[left].count) > lp_size_of_change(changes[right].count);
}

void lp_report_system_calls(LpView *view, const LpTable *changes, const LpTexts *texts)
{
    static const LpReportColumn columns[] = {
        {NULL, "System call", true},
        {"name", NULL, true},
        {"kind", NULL, true},
        {"old_count", NULL, false},
        {"new_count", "Count", false},
        {"count_change", "Change", false},
        {0},
    };
    static const struct {
        const char *word, *mark;
    } kinds[] = {
        [LP_CALLS_OF_PROGRAM] = {"program", ""},
        [LP_CALLS_OF_LOADER] = {"loader", " (loader)"},
        [LP_CALLS_OF_VDSO] = {"vdso", " (vDSO)"},
        [LP_CALLS_OF_THREADS] = {"threads", ""},
    };
    LpReport *report = &view->report;
    bool is_json = report->format == LP_AS_JSON;
    uint32_t count = 0;
    LP_EACH (const LpSystemCallChange, change, changes)
        count += is_json || lp_size_of_change(change->count);
    if (report->format == LP_AS_CSV || (!count && !is_json))
        return;
    lp_report_gap(report);
    lp_report_table(report, "system_calls", columns);
    uint32_t *order = lp_sorted_order(changes->records, changes->count, changed_more);
    for (uint32_t i = 0; i < lp_listed(view, count); i++) {
        const LpSystemCallChange *change = lp_table_at(changes, order[i]);
        const char *name = lp_text(texts, change->key.name);
        lp_cell_printf(report, "%s%s", name, kinds[change->key.kind].mark);
        lp_cell_text(report, name);
        lp_cell_text(report, kinds[change->key.kind].word);
        lp_cells_count_change(report, change->count);
    }
    lp_mention_unlisted(view, count);
    lp_free(order);
}
