/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How a table of calls shows the way to a caller that is inlined or folded. */
#ifndef LP_COMMAND_TABLES_ROUTES_H
#define LP_COMMAND_TABLES_ROUTES_H

#include "command/tables/view.h"

/* For programs: 1 or 0. */
// clang-format off
#define LP_INLINED_COLUMN {"inlined", NULL, false}
// clang-format on
void lp_cell_inlined(LpView *view, uint32_t function);

/* These end a row, given its route's number. Programs get the route in one cell, as
   `load (a.c:3); main (a.c:9)`. People get a further row for each of its calls, with a name at
   `name_column`, counted from 0, and a place after that. */
#define LP_ROUTE_COLUMNS                                                                           \
    LP_INLINED_COLUMN,                                                                             \
    {                                                                                              \
        "inlined_into", NULL, true                                                                 \
    }
void lp_cells_route(LpView *view, uint32_t function, uint64_t number, unsigned name_column);

/* The calls of a function, or nothing if it is inlined and so not counted. */
void lp_cell_calls_of(LpView *view, uint32_t function, uint64_t calls);

#endif
