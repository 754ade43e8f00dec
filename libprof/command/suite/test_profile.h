/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One side of a test: the sum of its runs, and how they ended. */
#ifndef LP_TEST_PROFILE_H
#define LP_TEST_PROFILE_H

#include "command/suite/filing.h"
#include "command/suite/harness.h"

/* An exit status, or one of these. Of several runs, the highest stands for all. */
enum { LP_ENDED_BY_SIGNAL = 256, LP_UNFINISHED };

typedef struct {
    uint32_t runs; /* 0 if this side lacks the test */
    uint32_t ending;
    bool lost_a_child;           /* to a signal */
    bool is_unfinished_in_child; /* The first process ended, but another left no whole profile. */
} LpOutcome;

/* `files` are those of one test and side, in the order of lp_sort_listing. A run is passed over if
   a later one has another metric, other prices, or another build of the same program or library.
   The profile starts empty, and stays so if no run wrote one. On failure it says why and returns
   false. */
bool lp_load_test(LpProfile *profile, LpOutcome *outcome, LpHarness *harness,
                  const LpSuiteFile *files, uint32_t count);

/* "exit 0", "signal", "unfinished" or "exit 0, signal in a child". */
LpNumber lp_ending_text(LpOutcome outcome);

#endif
