/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An output file that appears whole or not at all. */
#ifndef LP_COMMAND_OUTPUT_H
#define LP_COMMAND_OUTPUT_H

#include <stdio.h>

#include "common/base/sink.h"

/* Writes the file's contents. It need not check for errors, which are found afterwards on the
   stream. */
typedef void LpFill(FILE *stream, const void *context);

/* Replaces the file at `path`, and keeps its permissions and any symbolic link to it. "-" is
   standard output. On failure this prints why, leaves the old file as it was, and returns false. */
bool lp_replace_file(const char *path, LpFill *fill, const void *context);

/* An LpSink whose context is a FILE. */
bool lp_stream_sink(void *stream, const char *bytes, size_t size);

#endif
