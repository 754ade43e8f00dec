/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The cells that show a change, for the reports on two profiles and on two suites. */
#ifndef LP_CHANGE_CELLS_H
#define LP_CHANGE_CELLS_H

#include "command/analysis/comparison.h"
#include "command/tables/view.h"

typedef struct {
    char text[48];
} LpSigned;

LpSigned lp_cost_change(LpMetric metric, const uint64_t cost[LP_SIDES]); /* +1,234 */
LpSigned lp_count_change(const uint64_t count[LP_SIDES]);
LpSigned lp_percent_change(const uint64_t figure[LP_SIDES]); /* +5.00%, or "new" */

/* Three cells: the old figure, the new one and the change. */
void lp_cells_cost_change(LpReport *report, const uint64_t cost[LP_SIDES]);
void lp_cells_count_change(LpReport *report, const uint64_t count[LP_SIDES]);

void lp_cell_text_in(LpReport *report, const LpTexts *texts, LpText text); /* empty if unknown */

/* Prints a table of LpSystemCallChange, whose names are in `texts`. Text and Markdown list only the
   rows that changed. CSV gets nothing, since a CSV file holds only one table. */
void lp_report_system_calls(LpView *view, const LpTable *changes, const LpTexts *texts);

#endif
