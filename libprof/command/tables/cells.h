/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The columns and cells that show a profile's texts, places and stack frames. */
#ifndef LP_COMMAND_TABLES_CELLS_H
#define LP_COMMAND_TABLES_CELLS_H

#include "command/tables/view.h"

/* Both functions give a function's name: its label in a report for people, and its full name in one
   for programs. lp_cell_function fills a whole cell. lp_write_function writes a part of a cell or a
   sentence. */
void lp_cell_function(LpView *view, uint32_t function);
void lp_write_function(LpWriter *out, const LpView *view, uint32_t function);

/* The column for wall time as it was measured under Valgrind. It is shown only beside an estimate
   of native time, and so never in CSV or JSON. Fill it with lp_cell_cost. */
LpReportColumn lp_measured_column(const LpReport *report);

/* A place in a function: one column for people, and three exact ones for programs. */
// clang-format off
#define LP_EXACT_PLACE_COLUMNS {"file", NULL, true}, {"line", NULL, false}, {"object", NULL, true}
// clang-format on
#define LP_PLACE_COLUMNS(heading) {NULL, heading, true}, LP_EXACT_PLACE_COLUMNS
void lp_cells_exact_place(LpView *view, uint32_t function, LpPlace place);
void lp_cells_place(LpView *view, uint32_t function, LpPlace place);

/* Fills the cells for a call site. People get "parse (main.c:12)", and programs get the caller's
   name. The cells of the exact place follow. All are empty if the caller is LP_NONE. */
void lp_cells_call(LpView *view, uint32_t caller, LpPlace place);

/* A row of a tree: indented for people, and with its depth for programs. lp_cells_indented fills
   the columns up to the name. */
#define LP_FRAME_COLUMNS(heading)                                                                  \
    {NULL, heading, true}, {"depth", NULL, false}, {"name", NULL, true}, LP_EXACT_PLACE_COLUMNS
void lp_cells_frame(LpView *view, uint32_t depth, uint32_t function, LpPlace place);
void lp_cells_indented(LpView *view, uint32_t depth, const char *name, const char *place);

void lp_cell_known(LpView *view, LpText text); /* empty for LP_UNKNOWN */

/* These macros expand the lists of common/summary/columns.h. LP_FIGURE_CELL expects two variables
   to be in scope: `report`, and `shown`, which points to the record. */
#define LP_FIGURE_COLUMN(member, heading, ...) {#member, heading, false},
#define LP_FIGURE_CELL(member, heading, format, ...)                                               \
    lp_cell_number(report, shown->member, format(shown->member).text);

#endif
