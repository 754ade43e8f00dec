/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads profiles, ours and callgrind's, and sums them into one.

   Whatever the input, a profile that was read without error has these properties: every index is
   valid; a context's parent comes before it; the contexts, if there are any, add up to the total;
   and within each table all the figures together stay under 2^62, so no sum of them overflows. */
#ifndef LP_READ_STREAM_H
#define LP_READ_STREAM_H

#include "command/read/lines.h"
#include "command/read/reader.h"

/* Adds a whole stream to the profile, which copies what it needs from the lines.
   After a failure, the profile is only fit to be freed. */
bool lp_parse(LpReader *reader, LpLines *lines);

#endif
