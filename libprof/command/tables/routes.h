/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Shows a route in a table of calls. A route is the chain of calls by which an inlined or folded
   caller was reached. */
#ifndef LP_COMMAND_TABLES_ROUTES_H
#define LP_COMMAND_TABLES_ROUTES_H

#include "command/tables/view.h"

/* A column for programs only, which holds 1 for an inlined function and otherwise 0. */
// clang-format off
#define LP_INLINED_COLUMN {"inlined", NULL, false}
// clang-format on
void lp_cell_inlined(LpView *view, uint32_t function);

/* These columns end a row, and lp_cells_route fills them from the route's number. Programs get the
   route in one cell, as `load (a.c:3); main (a.c:9)`. People get an extra row for each call on the
   route, with the function's name in column `name_column`, counted from 0, and its place in the
   next. */
#define LP_ROUTE_COLUMNS                                                                           \
    LP_INLINED_COLUMN,                                                                             \
    {                                                                                              \
        "inlined_into", NULL, true                                                                 \
    }
void lp_cells_route(LpView *view, uint32_t function, uint64_t number, unsigned name_column);

/* Shows a function's calls. The cell is empty for an inlined function, whose calls are not
   counted. */
void lp_cell_calls_of(LpView *view, uint32_t function, uint64_t calls);

#endif
