/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The output of `libprof diff`. */
#ifndef LP_DIFF_REPORT_H
#define LP_DIFF_REPORT_H

#include "command/analysis/changes.h"
#include "command/tables/view.h"

/* Prints the changes, the path that grew most, the new and cured findings, and the gate's verdict.
   `view` is that of the new profile. Returns the number of failures: the rows that are past the
   limit, plus one if only NEW ended abnormally. */
uint32_t lp_report_changes(LpView *view, LpLineup *comparison, LpTable *changes, const LpGate *gate,
                           unsigned sort);

#endif
