/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The state that lasts from one stream to the next while profiles are summed. The caller owns the
   reader and its profile. The reader holds nothing that needs freeing. */
#ifndef LP_READER_H
#define LP_READER_H

#include "common/profile/records.h"

/* Start with {.profile = ...}, and an empty profile. */
typedef struct {
    LpProfile *profile;
    unsigned omitted;          /* a set of LpOmitted flags */
    bool refuses_other_events; /* An event that a profile cannot hold is an error. */
    uint64_t parts;            /* how many parts have been read; a stream may hold several */
    bool lacks_paths;          /* Some part has cost but no contexts, so the sum has no contexts. */
    uint64_t figure_sums[LP_RECORD_KINDS];
    char error[512]; /* the cause of a failure, which happened at the last line read */
} LpReader;

#endif
