/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads profiles, ours and callgrind's, and sums them into one.

   Whatever the input, a profile that was read without error has these properties: every index is
   valid; a context's parent comes before it; the contexts, if there are any, add up to the total;
   and within each table all the figures together stay under 2^62, so no sum of them overflows. */
#ifndef LP_PARSE_H
#define LP_PARSE_H

#include "cli/command.h"
#include "profile/read/lines.h"
#include "profile/records.h"

/* Start with {.profile = ...}, and an empty profile. */
typedef struct {
    LpProfile *profile;
    unsigned omitted;          /* of LpOmitted */
    bool refuses_other_events; /* than those that a profile can hold */
    uint64_t parts;            /* read so far; a stream may hold several */
    bool lacks_paths;          /* some part has cost but no contexts, so the sum has none */
    uint64_t figure_sums[LP_RECORD_KINDS];
    char error[512]; /* the cause of a failure, which is at the line last read */
} LpReader;

/* Adds a whole stream to the profile. After a failure, the profile is only fit to be freed. */
bool lp_parse(LpReader *reader, LpLines *lines);

#endif
