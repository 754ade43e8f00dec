/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Most of what it costs to clear fresh memory is its page faults. If the program goes on to use the
   pages, those only move. So a block that was cleared once is looked at again when it goes, or at
   the end, and its finding is withdrawn if it is in use. */
#ifndef LP_CLEARED_BLOCKS_H
#define LP_CLEARED_BLOCKS_H

#include "findings/sample.h"

void lp_remember_cleared_block(const LpSample *call);

#endif
