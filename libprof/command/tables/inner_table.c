/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/tables/inner_table.h"

/* The inner functions past this many share the last row. */
enum { MOST_ROWS = 10 };

static void tell_share(LpView *view, const LpInnerShare *share, uint64_t all)
{
    LpReport *report = &view->report;
    lp_cell_percent(report, share->instructions, all);
    lp_cell_count(report, share->samples);

    /* A label would bring advice on stripped programs, which does not hold for a library. */
    const char *name = lp_profile_text(&view->profile, share->key.name);
    if (lp_contains(name, "+0x"))
        lp_cell_text(report, name);
    else
        lp_cell_name(report, name, LP_LABEL_FUNCTION);
}

void lp_tell_inner_shares(LpView *view, uint32_t function, const LpTable *shares)
{
    static const LpReportColumn columns[] = {
        {NULL, "Pct.", false}, {NULL, "Samples", false}, {NULL, "Inner function", true}, {0}};
    LpReport *report = &view->report;
    uint64_t all = lp_profile_function(&view->profile, function)->self.of[LP_INSTRUCTIONS];
    uint32_t count = 0;
    LpInnerShare rest = {0};
    char *advice = NULL;
    LP_EACH (const LpInnerShare, share, shares) {
        if (share->key.function != function)
            continue;
        if (!count++) {
            lp_report_gap(report);
            lp_report_sentence(report, "Where its instructions go, by samples:");
            lp_report_table(report, NULL, columns);
        }
        if (count <= MOST_ROWS) {
            tell_share(view, share, all);
            advice = advice ? advice : lp_advice_on_inner_name(&view->profile, share);
        } else {
            rest.instructions += share->instructions;
            rest.samples += share->samples;
        }
    }
    if (count > MOST_ROWS) {
        lp_cell_percent(report, rest.instructions, all);
        lp_cell_count(report, rest.samples);
        lp_cell_printf(report, "(%u more)", count - MOST_ROWS);
    }
    if (advice)
        lp_report_sentence(report, "%s", advice);
    lp_free(advice);
}
