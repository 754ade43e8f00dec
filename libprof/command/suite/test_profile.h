/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One side of a test: the sum of its runs, and how they ended. */
#ifndef LP_TEST_PROFILE_H
#define LP_TEST_PROFILE_H

#include "command/suite/filing.h"
#include "command/suite/harness.h"

/* An ending is an exit status, or one of these values. If a test ran several times, the highest
   value is its ending. */
enum { LP_ENDED_BY_SIGNAL = 256, LP_UNFINISHED };

typedef struct {
    uint32_t runs; /* 0 if this side lacks the test */
    uint32_t ending;
    uint32_t signalled_children; /* The most in one run, apart from the harness. */
    bool is_unfinished_in_child; /* The first process ended, but another left no whole profile. */
    uint32_t ending_of_first;    /* In that case, this is how the first process ended. */
} LpOutcome;

/* `files` are those of one test and one side, in the order of lp_sort_listing. A run is skipped if
   a later run has another metric, other prices, or another build of the same program or library.
   The profile must start empty, and stays empty if no run wrote a file. On failure this prints why
   and returns false. */
bool lp_load_test(LpProfile *profile, LpOutcome *outcome, LpHarness *harness,
                  const LpSuiteFile *files, uint32_t count);

/* "exit 0", "signal", "unfinished" or "exit 0, signal in a child". */
LpNumber lp_ending_text(LpOutcome outcome);

#endif
