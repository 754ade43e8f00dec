/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What work would cost in native CPU time, in picoseconds. It serves every metric. */
#ifndef LP_PRICING_H
#define LP_PRICING_H

#include "kernel/system_calls.h"

enum { LP_PS_PER_NS = 1000 };

uint64_t lp_price_of_instructions(uint64_t count);

/* For a call that has ended. */
uint64_t lp_price_of_system_call(const LpSystemCall *call);

/* For the first write to each page of so many bytes. */
uint64_t lp_price_of_fresh_memory(uint64_t bytes);

#endif
