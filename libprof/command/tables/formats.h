/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Prints cells on standard output as CSV, Markdown or aligned text. */
#ifndef LP_REPORT_CELLS_H
#define LP_REPORT_CELLS_H

#include "common/summary/grid.h"

/* Quotes as RFC 4180 does, and puts ' before what a spreadsheet would take for a formula. */
void lp_print_csv_text(const char *text);

/* Escapes whatever Markdown, or the HTML that it allows, would act on. */
void lp_print_markdown_text(const char *text);

/* Both functions print the headings and the cells, and then free the cells. */
void lp_print_aligned(LpGrid grid);
void lp_print_markdown_table(LpGrid grid);

#endif
