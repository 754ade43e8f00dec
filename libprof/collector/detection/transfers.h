/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Recognises a read or a write that the system call before it could have moved too.

   That needs the same descriptor and direction, and nothing in between for which the earlier bytes
   had to be on their way. For example, a thread that writes a request and then waits for the reply
   could not have kept the request in a buffer. */
#ifndef LP_TRANSFERS_H
#define LP_TRANSFERS_H

#include "collector/detection/ledger.h"

/* This must be told of every system call, before the detectors are. */
void lp_transfers_after_system_call(const LpSystemCall *call);

/* What a buffer would have saved of the latest system call, which took `time` picoseconds. The
   amount is its size in bytes. The result is all zero unless the call was such a small transfer. */
LpWaste lp_waste_of_small_transfer(const LpSystemCall *call, uint64_t time);

/* What the same buffer would have saved of a transfer that is too long to count as small. */
uint64_t lp_saving_of_longer_piece(const LpSystemCall *call, uint64_t time);

/* The waste of a transfer that moves a block, such as 4 KiB, which a larger buffer would join with
   others. */
LpWaste lp_waste_of_small_block(const LpSystemCall *call);

#endif
