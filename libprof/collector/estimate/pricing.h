/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Prices work as native CPU time, in picoseconds. These functions are used under every metric. */
#ifndef LP_PRICING_H
#define LP_PRICING_H

#include "collector/kernel/system_calls.h"
#include "common/prices/prices.h"

uint64_t lp_price_of_instructions(uint64_t count);

/* The call must have ended. */
uint64_t lp_price_of_system_call(const LpSystemCall *call);

/* The price of the first write to each page of this many bytes, and of giving those pages back. The
   prices of brk, mmap and munmap include neither. */
uint64_t lp_price_of_fresh_memory(uint64_t bytes);

/* Whether a call starts a process with a copy of the caller's memory. */
bool lp_is_fork(const LpSystemCall *call);

#endif
