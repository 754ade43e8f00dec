/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Aligns the text tables of the summary and of every report: columns grow to fit their cells. */
#ifndef LP_SUMMARY_GRID_H
#define LP_SUMMARY_GRID_H

#include "common/base/format.h"

typedef struct {
    const char *heading; /* NULL after the last column */
    bool is_text;        /* the column is aligned to the left */
    uint32_t least_width;
} LpGridColumn;

/* Start with {.columns = ...}. */
typedef struct {
    const LpGridColumn *columns;
    const char *indent;
    /* Measures a text in terminal columns. If this is set, a very long cell pushes the rest of its
       row to the right. If it is NULL, widths are estimated, and a very long cell is cut with
       "...". */
    size_t (*measure)(const char *text);
    /* The cells, row by row, each followed by a 0. A caller may write the start of a cell here
       directly. */
    LpWriter cells;
    const LpWriter *title; /* optional: labels that no name in the cells may look like */
    bool wraps_last;       /* a last cell that is too wide continues on the next lines */
} LpGrid;

/* Ends a cell with this text. */
void lp_grid_cell(LpGrid *grid, const char *text);

/* Ends a cell with the label of a function that is neither inlined nor a region. */
void lp_grid_name_cell(LpGrid *grid, const char *name);

/* Writes the headings and the rows, with short names for their labels, and frees the cells. */
void lp_grid_write(LpGrid *grid, LpWriter *out);

/* Ends the heading of a list, as in " (top 3 of 12; more: libprof lines):". The figures are left
   out if all `count` rows are shown. `command` is the report that has the whole list, or NULL. */
void lp_end_heading(LpWriter *out, uint32_t most_rows, uint32_t count, const char *command);

/* Ends a line and hands it to the sink. */
void lp_end_line(LpWriter *out, const char *text);

#endif
