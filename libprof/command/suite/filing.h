/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How the profiles of a suite are stored: DIR/TEST/runN-FIRST.PID[.PART]. N counts the runs of that
   test, and FIRST is the pid of the run's first process.

   If some of a test's arguments are withheld from its name (withheld_words.h), each run gets a
   folder to itself, DIR/TEST~N, whose N counts the runs. */
#ifndef LP_FILING_H
#define LP_FILING_H

#include "command/analysis/comparison.h"

/* Reserves a name for the run that this process is about to exec. It creates an empty file, which
   stays behind as evidence if the run is killed. Returns the pattern for --libprof-out-file, which
   the caller frees. On failure it prints why and returns NULL. `outline` is described in
   withheld_words.h, and may be NULL. */
char *lp_file_run(const char *directory, const char *test, const char *outline);

typedef struct {
    LpText test; /* escaped */
    uint32_t side;
    uint32_t operand;        /* the number of the directory operand that the file came from */
    uint32_t run, first_pid; /* These two and `operand` are 0 for a file that was named directly. */
    uint32_t pid;            /* the process that wrote the file, if it came from a directory */
    char *path;
} LpSuiteFile;

/* The files of two suites. Start with lp_new_listing. */
typedef struct {
    LpTexts texts;
    LpSuiteFile *files;
    uint32_t count, capacity, operands;
} LpListing;

LpListing lp_new_listing(void);

/* Adds a directory that `run --out-dir` filled, or a single profile. A single profile belongs to
   `test`. If `test` is NULL, the profile's command names its test. On failure this prints why and
   returns false. */
bool lp_list_operand(LpListing *listing, unsigned side, const char *path, const char *test);

/* Sorts by the test's name, then by side, then from the newest run to the oldest. */
void lp_sort_listing(LpListing *listing);

void lp_listing_free(LpListing *listing);

bool lp_is_directory(const char *path);

#endif
