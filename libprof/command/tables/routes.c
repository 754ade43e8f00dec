/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/tables/routes.h"

#include "command/analysis/inlining.h"
#include "command/tables/cells.h"

void lp_cell_inlined(LpView *view, uint32_t function)
{
    lp_cell_count(&view->report, lp_profile_function(&view->profile, function)->is_inlined);
}

void lp_cell_calls_of(LpView *view, uint32_t function, uint64_t calls)
{
    if (lp_cell_wanted(&view->report, !lp_profile_function(&view->profile, function)->is_inlined))
        lp_cell_count(&view->report, calls);
}

static void cell_of_route(LpView *view, const LpRoute *route)
{
    LpWriter text = {0};
    for (; route; route = lp_route(&view->routes, route->key.outer)) {
        lp_write(&text, text.size ? "; " : "");
        lp_write_function(&text, view, route->key.function);
        if (!route->key.place.line)
            continue;
        lp_write(&text, " (");
        lp_write(&text, lp_profile_text(&view->profile, route->key.place.file));
        lp_write_char(&text, ':');
        lp_write_decimal(&text, route->key.place.line);
        lp_write_char(&text, ')');
    }
    lp_write_char(&text, '\0');
    lp_cell_text(&view->report, text.bytes);
    lp_free(text.bytes);
}

static void add_row(LpView *view, const LpRoute *route, unsigned name_column)
{
    for (unsigned column = 0; column < name_column; column++)
        lp_cell_empty(&view->report);
    LpWriter name = {0};
    lp_write(&name, "  from ");
    lp_write_function(&name, view, route->key.function);
    lp_write_char(&name, '\0');
    lp_cell_text(&view->report, name.bytes);
    lp_free(name.bytes);
    lp_cells_place(view, route->key.function, route->key.place);
    lp_finish_row(&view->report);
}

void lp_cells_route(LpView *view, uint32_t function, uint64_t number, unsigned name_column)
{
    const LpRoute *route = lp_route(&view->routes, number);
    bool is_for_people = lp_report_is_for_people(&view->report);
    lp_cell_inlined(view, function);
    if (lp_cell_wanted(&view->report, route && !is_for_people))
        cell_of_route(view, route);
    for (; route && is_for_people; route = lp_route(&view->routes, route->key.outer))
        add_row(view, route, name_column);
}
