/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps a test's harness out of its cost. A test that is a shell script runs sed, cmp and the like,
   which may cost more than the program under test, and would hide its growth. */
#ifndef LP_HARNESS_H
#define LP_HARNESS_H

#include "common/base/option.h"
#include "common/profile/profile.h"

typedef struct {
    LpOptionValues globs; /* of --ignore-program */
    bool *has_matched;    /* by glob */
    LpTexts left_out; /* the names of the programs that were left out, in the order first seen */
} LpHarness;

/* Call this once the globs are in place. */
void lp_harness_begin(LpHarness *harness);
void lp_mention_unmatched_programs(const LpHarness *harness);
void lp_harness_free(LpHarness *harness);

/* Loads the files of one run, as lp_load does. For the programs that a glob matches, and for the
   system's utilities, it keeps only their endings and their warnings. The utilities are counted
   after all if nothing else ran, or if the user's code was loaded into them. */
bool lp_load_without_harness(LpProfile *profile, LpHarness *harness, int count, char *const *paths);

#endif
