/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes what the callgrind format cannot hold, as `#libprof` comment lines. They cite the ids
   that the call graph left in the emitter, so they must follow it. */
#ifndef LP_WRITE_RECORD_LINES_H
#define LP_WRITE_RECORD_LINES_H

#include "common/profile/write/state.h"

void lp_emit_records(LpEmitter *emitter);

#endif
