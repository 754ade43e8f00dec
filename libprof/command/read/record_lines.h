/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the `#libprof` lines after the totals into the profile, as common/profile/records.c lays
   them out. It fills the parser's `numberings`, which lp_parse frees. */
#ifndef LP_READ_RECORD_LINES_H
#define LP_READ_RECORD_LINES_H

#include "command/read/state.h"

bool lp_parse_record(LpParser *parser);

#endif
