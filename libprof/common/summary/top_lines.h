/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The summary's section on the user's costliest lines, and on whose code "Program code" is. */
#ifndef LP_SUMMARY_TOP_LINES_H
#define LP_SUMMARY_TOP_LINES_H

#include "common/advice/costly_lines.h"

/* The figures are worked out once, since the summary may be laid out several times. */
typedef struct {
    LpCostlyLines lines;
    char *owners; /* a sentence, or NULL if nearly all of "Program code" is the user's */
} LpTopLines;

/* The profile's metric is the one in which the summary's table is shown. */
LpTopLines lp_find_top_lines(const LpProfile *profile);
void lp_top_lines_free(LpTopLines *top);

/* Writes nothing if there is neither a notable line nor a sentence. */
void lp_write_top_lines(LpWriter *out, const LpProfile *profile, const LpTopLines *top,
                        uint32_t most_rows);

#endif
