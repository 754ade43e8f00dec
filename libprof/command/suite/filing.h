/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How the profiles of a suite lie on disk: DIR/TEST/runN-FIRST.PID[.PART], where N counts the runs
   of that test and FIRST is the pid of a run's first process. A run whose name has withheld
   words has a folder to itself, DIR/TEST~N, and then that N counts the runs. */
#ifndef LP_FILING_H
#define LP_FILING_H

#include "command/analysis/comparison.h"

/* Makes room for a run that this process is about to become. It leaves an empty file, which stays
   if the run is killed. Returns the pattern for --libprof-out-file, which the caller frees; or
   NULL, having said why. `outline` is that of withheld_words.h, or NULL. */
char *lp_file_run(const char *directory, const char *test, const char *outline);

typedef struct {
    LpText test; /* escaped */
    uint32_t side;
    uint32_t operand;        /* of the directory */
    uint32_t run, first_pid; /* all three are 0 for a file that was named by itself */
    uint32_t pid;            /* of the process that wrote it, if it is from a directory */
    char *path;
} LpSuiteFile;

/* The files of two suites. Start with lp_new_listing. */
typedef struct {
    LpTexts texts;
    LpSuiteFile *files;
    uint32_t count, capacity, operands;
} LpListing;

LpListing lp_new_listing(void);

/* Adds a directory of `run --out-dir`, or one profile. The profile belongs to `test`, or if that is
   NULL, to the test that its command names. On failure it says why and returns false. */
bool lp_list_operand(LpListing *listing, unsigned side, const char *path, const char *test);

/* By the test's name, then by side, then from the newest run to the oldest. */
void lp_sort_listing(LpListing *listing);

void lp_listing_free(LpListing *listing);

bool lp_is_directory(const char *path);

#endif
