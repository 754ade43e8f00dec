/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An output file that appears whole or not at all. */
#ifndef LP_COMMAND_OUTPUT_H
#define LP_COMMAND_OUTPUT_H

#include <stdio.h>

#include "common/base/sink.h"

/* Fills the stream. Errors are found afterwards, on the stream itself. */
typedef void LpFill(FILE *stream, const void *context);

/* Replaces the file at `path`, keeping its permissions and any link to it; "-" is standard output.
   On failure it says why, leaves the old file as it was, and returns false. */
bool lp_replace_file(const char *path, LpFill *fill, const void *context);

/* An LpSink whose context is a FILE. */
bool lp_stream_sink(void *stream, const char *bytes, size_t size);

#endif
