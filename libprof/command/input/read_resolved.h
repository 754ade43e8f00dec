/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads one file of a sum, and resolves it with the debug files of its own build. */
#ifndef LP_READ_RESOLVED_H
#define LP_READ_RESOLVED_H

#include "command/read/read_stream.h"

/* Like lp_parse. If no debug file is found for the stream, it is read straight into the sum. */
bool lp_parse_resolved(LpReader *reader, LpLines *lines);

#endif
