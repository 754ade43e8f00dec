/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The new and the cured findings, in the reports on two profiles and on two suites. */
#ifndef LP_FINDING_CHANGES_REPORT_H
#define LP_FINDING_CHANGES_REPORT_H

#include "command/analysis/finding_changes.h"
#include "command/tables/view.h"

/* Prints a table of LpFindingChange, whose texts are in `texts`. CSV gets nothing, since a CSV file
   holds only one table. */
void lp_report_finding_changes(LpView *view, const LpTable *changes, const LpTexts *texts);

#endif
