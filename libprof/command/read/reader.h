/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What lasts from one stream to the next while profiles are summed. The caller owns it and the
   profile; it holds nothing that needs freeing. */
#ifndef LP_READER_H
#define LP_READER_H

#include "common/profile/records.h"

/* Start with {.profile = ...}, and an empty profile. */
typedef struct {
    LpProfile *profile;
    unsigned omitted;          /* of LpOmitted */
    bool refuses_other_events; /* an event that a profile cannot hold is an error */
    uint64_t parts;            /* read so far; a stream may hold several */
    bool lacks_paths;          /* some part has cost but no contexts, so the sum has none */
    uint64_t figure_sums[LP_RECORD_KINDS];
    char error[512]; /* the cause of a failure, which is at the line last read */
} LpReader;

#endif
