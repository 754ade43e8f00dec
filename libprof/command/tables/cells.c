/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/tables/cells.h"

#include "common/profile/labels.h"
#include <stdio.h>

void lp_write_function(LpWriter *out, const LpView *view, uint32_t function)
{
    if (lp_report_is_for_people(&view->report))
        lp_write_label(out, &view->profile, function);
    else
        lp_write(out, lp_function_name(&view->profile, function));
}

/* The caller frees the result. */
static char *function_text(const LpView *view, uint32_t function)
{
    LpWriter text = {0};
    lp_write_function(&text, view, function);
    lp_write_char(&text, '\0');
    return text.bytes;
}

void lp_cell_function(LpView *view, uint32_t function)
{
    char *name = function_text(view, function);
    lp_cell_text(&view->report, name);
    lp_free(name);
}

void lp_cell_known(LpView *view, LpText text)
{
    if (lp_cell_wanted(&view->report, text != LP_UNKNOWN))
        lp_cell_text(&view->report, lp_profile_text(&view->profile, text));
}

void lp_cells_exact_place(LpView *view, uint32_t function, LpPlace place)
{
    lp_cell_known(view, place.file);
    if (lp_cell_wanted(&view->report, place.line))
        lp_cell_count(&view->report, place.line);
    lp_cell_known(view, lp_profile_function(&view->profile, function)->key.object);
}

void lp_cells_place(LpView *view, uint32_t function, LpPlace place)
{
    char *text = lp_place_text(&view->profile, function, place);
    lp_cell_text(&view->report, text);
    lp_free(text);
    lp_cells_exact_place(view, function, place);
}

void lp_cells_call(LpView *view, uint32_t caller, LpPlace place)
{
    if (caller == LP_NONE) {
        for (size_t i = 0; i <= LP_LENGTH(((LpReportColumn[]){LP_EXACT_PLACE_COLUMNS})); i++)
            lp_cell_empty(&view->report);
        return;
    }
    char *name = function_text(view, caller), *text = lp_place_text(&view->profile, caller, place);
    if (*text && lp_report_is_for_people(&view->report))
        lp_cell_printf(&view->report, "%s (%s)", name, text);
    else
        lp_cell_text(&view->report, name);
    lp_free(name);
    lp_free(text);
    lp_cells_exact_place(view, caller, place);
}

void lp_cells_indented(LpView *view, uint32_t depth, const char *name, const char *place)
{
    /* Deeper indentation would leave no room for the name. */
    enum { MOST_INDENTED = 20 };
    uint32_t levels = lp_report_is_for_people(&view->report) ? depth : 0;
    char label[16] = "";
    if (levels > MOST_INDENTED) {
        snprintf(label, sizeof label, "[%u] ", levels);
        levels = MOST_INDENTED;
    }
    lp_cell_printf(&view->report, "%*s%s%s%s%s%s", 2 * (int)levels, "", label, name,
                   *place ? " (" : "", place, *place ? ")" : "");
    lp_cell_count(&view->report, depth);
    lp_cell_text(&view->report, name);
}

void lp_cells_frame(LpView *view, uint32_t depth, uint32_t function, LpPlace place)
{
    char *text = place.line ? lp_place_text(&view->profile, function, place) : NULL;
    char *name = function_text(view, function);
    lp_cells_indented(view, depth, name, text ? text : "");
    lp_free(name);
    lp_free(text);
    lp_cells_exact_place(view, function, place);
}

LpReportColumn lp_measured_column(const LpReport *report)
{
    bool is_hidden_from_people =
        lp_report_is_for_people(report) && report->metric != LP_METRIC_NATIVE_WALL;
    return is_hidden_from_people ? (LpReportColumn){.key = "measured"}
                                 : (LpReportColumn){.heading = LP_MEASURED_HEADING};
}
