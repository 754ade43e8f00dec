/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes what the callgrind format cannot hold, as `#libprof` comment lines. These lines cite the
   ids that were assigned while the call graph was written, so they must follow the graph. */
#ifndef LP_WRITE_RECORD_LINES_H
#define LP_WRITE_RECORD_LINES_H

#include "common/profile/write/state.h"

void lp_emit_records(LpEmitter *emitter);

#endif
