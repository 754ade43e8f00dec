/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads libprof's and callgrind's profiles, and sums them into one.

   Whatever the input, a profile that was read without error has these properties. Every index is
   valid. A context's parent comes before it. The contexts, if there are any, add up to the total.
   Within each table, all the figures together stay under 2^62, so no sum of them overflows. */
#ifndef LP_READ_STREAM_H
#define LP_READ_STREAM_H

#include "command/read/lines.h"
#include "command/read/reader.h"

/* Adds a whole stream to the reader's profile, which copies the texts that it needs. After a
   failure, the profile must only be freed. */
bool lp_parse(LpReader *reader, LpLines *lines);

#endif
