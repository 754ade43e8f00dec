/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The sentences of a suite's report that tell what its figures leave out or do not mean. */
#ifndef LP_SUITE_NOTES_H
#define LP_SUITE_NOTES_H

#include "command/suite/verdicts.h"
#include "command/tables/report.h"

/* Names the tests that pass the gate though they failed, since they did so in OLD too. */
void lp_mention_old_failures(LpReport *report, const LpVerdicts *verdicts);

void lp_mention_valgrind_in_tests(LpReport *report, const LpVerdicts *verdicts);

/* Without this, a row that is past the limit and yet passes would look like a mistake. */
void lp_mention_floors(LpReport *report, const LpVerdicts *verdicts);

void lp_mention_harness(LpReport *report, const LpVerdicts *verdicts);
void lp_mention_means(LpReport *report, const LpVerdicts *verdicts);

#endif
