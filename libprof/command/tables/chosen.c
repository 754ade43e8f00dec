/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/tables/chosen.h"
#include "common/base/sort.h"
#include "common/profile/labels.h"

void lp_each_chosen(LpView *view, LpShowFunction *show, const void *context)
{
    LpFigures *figures = lp_function_figures(&view->profile);
    LpTable table = {figures, view->profile.functions.count, .record_size = sizeof *figures};
    uint32_t *order = lp_largest_first(&table, offsetof(LpFigures, inclusive));
    lp_report_subjects(&view->report, &view->profile, view->chosen);
    for (uint32_t i = 0; i < table.count; i++)
        if (view->chosen[order[i]])
            show(view, order[i], &figures[order[i]], context);
    lp_free(order);
    lp_free(figures);
}

void lp_introduce_function(LpView *view, uint32_t function, const LpFigures *figures)
{
    const LpProfile *profile = &view->profile;
    if (!lp_report_is_for_people(&view->report))
        return;
    char *place = lp_place_text(profile, function, lp_function_start(profile, function));
    LpWriter name = {0};
    lp_write_label(&name, profile, function);
    lp_write_char(&name, '\0');
    lp_report_gap(&view->report);
    lp_report_sentence(
        &view->report, "%s%s%s%s: %s call%s, %s %s (%s%% of the program)", name.bytes,
        *place ? " (" : "", place, *place ? ")" : "", lp_grouped(figures->calls).text,
        lp_plural(figures->calls), lp_unit_of(profile->metric)->aligned(figures->self).text,
        lp_unit_of(profile->metric)->word, lp_percentage(figures->self, view->total).text);
    if (figures->inclusive != figures->self)
        lp_report_sentence(&view->report, "With what it calls: %s %s (%s%%)",
                           lp_unit_of(profile->metric)->aligned(figures->inclusive).text,
                           lp_unit_of(profile->metric)->word,
                           lp_percentage(figures->inclusive, view->total).text);
    lp_free(name.bytes);
    lp_free(place);
}
