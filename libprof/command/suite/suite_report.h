/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The output of `libprof diff` for two suites. */
#ifndef LP_SUITE_REPORT_H
#define LP_SUITE_REPORT_H

#include "command/suite/verdicts.h"
#include "command/tables/view.h"

/* Prints the whole report; the view needs no profile. Returns false if there is a gate and a test
   fails it. */
bool lp_report_suite(LpView *view, const LpVerdicts *verdicts);

#endif
