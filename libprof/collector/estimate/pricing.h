/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What work would cost in native CPU time, in picoseconds. It serves every metric. */
#ifndef LP_PRICING_H
#define LP_PRICING_H

#include "collector/kernel/system_calls.h"
#include "common/prices/prices.h"

uint64_t lp_price_of_instructions(uint64_t count);

/* For a call that has ended. */
uint64_t lp_price_of_system_call(const LpSystemCall *call);

/* For the first write to each page of so many bytes, and for giving those pages back. The price of
   brk, mmap or munmap has neither. */
uint64_t lp_price_of_fresh_memory(uint64_t bytes);

/* Whether a call starts a process with a copy of the caller's memory. */
bool lp_is_fork(const LpSystemCall *call);

#endif
