/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/tables/inner_table.h"

#include "common/base/list.h"

/* The inner functions past this many share the last row. */
enum { MOST_ROWS = 10 };

static void open_table(LpReport *report, uint64_t samples)
{
    const LpReportColumn columns[] = {{NULL, "Pct.", false},
                                      {"instructions", samples ? NULL : "Instructions", false},
                                      {"calls", samples ? NULL : "Calls", false},
                                      {NULL, "Inner function", true},
                                      {0}};
    lp_report_gap(report);
    if (samples)
        lp_report_sentence(report,
                           "Its instructions by inner function, from %s samples (for "
                           "exact figures, profile with --inside):",
                           lp_grouped(samples).text);
    else
        lp_report_sentence(report, "Its instructions by inner function, counted exactly:");
    lp_report_table(report, NULL, columns);
}

static void add_figures(LpReport *report, const LpInnerShare *share, uint64_t all)
{
    lp_cell_percent(report, share->instructions, all);
    lp_cell_count(report, share->instructions);
    lp_cell_count(report, share->calls);
}

/* An address is not made a label, since that would bring the advice for a stripped program. */
static void add_name(LpReport *report, const char *name)
{
    if (lp_contains(name, "+0x"))
        lp_cell_text(report, name);
    else
        lp_cell_name(report, name, LP_LABEL_FUNCTION);
}

static void tell_shares(LpView *view, const LpTable *shares, const LpList *chosen, uint64_t all)
{
    LpReport *report = &view->report;
    LpInnerShare rest = {0};
    char *advice = NULL;
    for (uint32_t i = 0; i < chosen->count; i++) {
        const LpInnerShare *share = lp_table_at(shares, chosen->items[i]);
        if (i < MOST_ROWS) {
            add_figures(report, share, all);
            add_name(report, lp_profile_text(&view->profile, share->key.name));
            advice = advice ? advice : lp_advice_on_inner_name(&view->profile, share);
        } else {
            rest.instructions += share->instructions;
            rest.calls += share->calls;
        }
    }
    if (chosen->count > MOST_ROWS) {
        add_figures(report, &rest, all);
        lp_cell_printf(report, "(%u more)", chosen->count - MOST_ROWS);
    }
    if (advice)
        lp_report_sentence(report, "%s", advice);
    lp_free(advice);
}

void lp_tell_inner_shares(LpView *view, uint32_t function, const LpTable *shares)
{
    LpList chosen = {0};
    uint64_t samples = 0;
    for (uint32_t i = 0; i < shares->count; i++) {
        const LpInnerShare *share = lp_table_at(shares, i);
        if (share->key.function == function) {
            lp_list_add(&chosen, i);
            samples += share->samples;
        }
    }
    if (chosen.count) {
        open_table(&view->report, samples);
        LpCost self = lp_profile_function(&view->profile, function)->self;
        tell_shares(view, shares, &chosen, self.of[LP_INSTRUCTIONS]);
    }
    lp_free(chosen.items);
}
