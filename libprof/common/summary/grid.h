/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Aligns the text tables of the summary and of every report: columns grow to fit their cells. */
#ifndef LP_SUMMARY_GRID_H
#define LP_SUMMARY_GRID_H

#include "common/base/format.h"

typedef struct {
    const char *heading; /* NULL after the last column */
    bool is_text;        /* set to the left */
    uint32_t least_width;
} LpGridColumn;

/* Start with {.columns = ...}. */
typedef struct {
    const LpGridColumn *columns;
    const char *indent;
    /* Measures a text in terminal columns. If this is set, a very long cell pushes the rest of its
     * row to the right. If not, widths are estimated, and such a cell is cut with "...". */
    size_t (*measure)(const char *text);
    LpWriter cells; /* row by row, each followed by a 0. A cell's start may be written here. */
    const LpWriter *title; /* optional: labels that no name in the cells may look like */
    bool wraps_last;       /* what does not fit a row goes on beneath, in the last column */
} LpGrid;

/* Ends a cell with this text. */
void lp_grid_cell(LpGrid *grid, const char *text);

/* Ends a cell with the label of a function that is neither inlined nor a region. */
void lp_grid_name_cell(LpGrid *grid, const char *name);

/* Writes the headings and the rows, with short names for their labels, and frees the cells. */
void lp_grid_write(LpGrid *grid, LpWriter *out);

/* Ends a line and hands it to the sink. */
void lp_end_line(LpWriter *out, const char *text);

#endif
