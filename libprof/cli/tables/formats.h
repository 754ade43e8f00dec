/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How report_table.c spells a cell in each format. */
#ifndef LP_REPORT_CELLS_H
#define LP_REPORT_CELLS_H

#include "cli/tables/report.h"

/* Quotes as RFC 4180 does, and puts ' before what a spreadsheet would take for a formula. */
void lp_print_csv_text(const char *text);

/* Escapes whatever Markdown, or the HTML that it allows, would act on. */
void lp_print_markdown_text(const char *text);

/* Prints `cells`, each followed by a 0, in those of the columns that have a heading. */
void lp_print_aligned(const LpReportColumn *columns, const LpWriter *cells);

#endif
