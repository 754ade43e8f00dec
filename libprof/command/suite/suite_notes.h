/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The notes in a suite's report, which say what its figures leave out and how they could
   mislead. */
#ifndef LP_SUITE_NOTES_H
#define LP_SUITE_NOTES_H

#include "command/suite/verdicts.h"
#include "command/tables/report.h"

/* Names the tests that failed, but pass the gate because they failed in the same way in OLD. */
void lp_mention_old_failures(LpReport *report, const LpVerdicts *verdicts);

void lp_mention_valgrind_in_tests(LpReport *report, const LpVerdicts *verdicts);

/* Explains that a growth below a floor passes. Otherwise a row that is past the percentage and yet
   passes would look like a mistake. */
void lp_mention_floors(LpReport *report, const LpVerdicts *verdicts);

void lp_mention_harness(LpReport *report, const LpVerdicts *verdicts);
void lp_mention_means(LpReport *report, const LpVerdicts *verdicts);

#endif
