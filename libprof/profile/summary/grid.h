/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The summary's tables: columns that grow to fit their cells. */
#ifndef LP_SUMMARY_GRID_H
#define LP_SUMMARY_GRID_H

#include "base/format.h"

enum { LP_MOST_GRID_COLUMNS = 9 };

typedef struct {
    const char *heading; /* NULL after the last column */
    bool is_text;        /* set to the left, and cut with "..." if it is very long */
    uint32_t least_width;
} LpGridColumn;

/* Start with {.columns = ...}. */
typedef struct {
    const LpGridColumn *columns;
    const char *indent;
    LpWriter cells; /* row by row, each followed by a 0. A cell's start may be written here. */
} LpGrid;

/* Ends a cell with this text. */
void lp_grid_cell(LpGrid *grid, const char *text);

/* Writes the headings and the rows, and frees the cells. */
void lp_grid_write(LpGrid *grid, LpWriter *out);

/* Ends a line and hands it to the sink. */
void lp_end_line(LpWriter *out, const char *text);

#endif
