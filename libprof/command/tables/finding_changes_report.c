/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/tables/finding_changes_report.h"

#include "command/tables/change_cells.h"
#include "common/advice/wording.h"
#include "common/base/sort.h"

static bool matters_more(const void *items, uint32_t left, uint32_t right)
{
    const LpFindingChange *changes = items, *one = &changes[left], *other = &changes[right];
    if (one->key.side != other->key.side)
        return one->key.side == LP_NEW;
    return lp_share_saved(one) > lp_share_saved(other);
}

static void tell(LpReport *report, const LpTexts *texts, const LpFindingChange *change)
{
    bool is_new = change->key.side == LP_NEW;
    LpNumber share = lp_saving_share(&(LpAdviceList){.total_ns = change->total_ns},
                                     &(LpAdvice){.saving_ns = change->saving_ns});
    lp_report_gap(report);
    lp_report_sentence(report, "%s finding: %s at %s, %s of %s", is_new ? "New" : "Cured",
                       lp_text(texts, change->key.kind), lp_text(texts, change->where), share.text,
                       is_new ? "the run" : "the old run");
    if (change->tests > 1)
        lp_report_sentence(report, "  In the test %s, and in %s more.",
                           lp_text(texts, change->test), lp_grouped(change->tests - 1).text);
    else if (change->test != LP_UNKNOWN)
        lp_report_sentence(report, "  In the test %s.", lp_text(texts, change->test));
    lp_report_sentence(report, "  %s", lp_text(texts, change->evidence));
    if (is_new)
        lp_report_sentence(report, "  %s", lp_text(texts, change->remedy));
}

static const LpReportColumn columns[] = {
    {"status", NULL, true},   {"kind", NULL, true},   {"function", NULL, true},
    {"caller", NULL, true},   {"file", NULL, true},   {"line", NULL, false},
    {"test", NULL, true},     {"tests", NULL, false}, {"saving_percent", NULL, false},
    {"evidence", NULL, true}, {"remedy", NULL, true}, {0},
};

static void add_row(LpReport *report, const LpTexts *texts, const LpFindingChange *change)
{
    lp_cell_text(report, change->key.side == LP_NEW ? "new" : "cured");
    lp_cell_text_in(report, texts, change->key.kind);
    lp_cell_text_in(report, texts, change->function);
    lp_cell_text_in(report, texts, change->key.caller);
    lp_cell_text_in(report, texts, change->key.place.file);
    if (lp_cell_wanted(report, change->key.place.line))
        lp_cell_count(report, change->key.place.line);
    lp_cell_text_in(report, texts, change->test);
    lp_cell_count(report, change->tests);
    lp_cell_percent(report, change->saving_ns, change->total_ns);
    lp_cell_text_in(report, texts, change->evidence);
    lp_cell_text_in(report, texts, change->remedy);
}

void lp_report_finding_changes(LpView *view, const LpTable *changes, const LpTexts *texts)
{
    LpReport *report = &view->report;
    if (report->format == LP_AS_CSV)
        return;
    if (report->format == LP_AS_JSON)
        lp_report_table(report, "findings", columns);
    uint32_t *order = lp_sorted_order(changes->records, changes->count, matters_more);
    for (uint32_t i = 0; i < lp_listed(view, changes->count); i++)
        (report->format == LP_AS_JSON ? add_row : tell)(report, texts,
                                                        lp_table_at(changes, order[i]));
    lp_mention_unlisted(view, changes->count);
    lp_free(order);
}
