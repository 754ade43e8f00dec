/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A process's memory as the estimate sees it: the cache and the pages together, kept in step with
   the system calls that change its mappings. There is one, since a tool serves one process. */
#ifndef LP_ESTIMATE_MEMORY_H
#define LP_ESTIMATE_MEMORY_H

#include "collector/estimate/cache.h"
#include "collector/estimate/pages.h"
#include "collector/kernel/system_calls.h"
#include "common/prices/prices.h"

/* How an access uses its line. One that both loads and stores waits for the line, as a load does,
   but faults only once. */
enum {
    LP_ACCESS_LOADS = 1,
    LP_ACCESS_STORES = 2,
    LP_ACCESS_LOADS_FIRST = 4, /* the store is another instruction's, so each may fault */
    LP_ACCESS_FETCHES = 8,     /* code, which jumps about too much to be prefetched */
    LP_ACCESS_BITS = 4,
};

/* Hears of everything that has a price. */
typedef void LpPay(LpPrice price, uint64_t count);

/* `line_states` is as in LpCache. */
void lp_memory_model_start(uint8_t *line_states, LpFindFileMapping *find_file_mapping, LpPay *pay);

/* The first thread's stack starts wherever the environment ends. So that the environment's size
   changes no figure, that stack takes no room in the cache, and its pages are counted from `sp`. */
void lp_memory_model_set_stack(uintptr_t lowest, uintptr_t sp, uintptr_t highest);

/* Instrumented code need not call lp_access_memory if this byte has the mark that the access needs.
   It is lp_state_of_line(0)[(uint32_t)address >> LP_LINE_BITS]. */
const uint8_t *lp_state_of_line(uintptr_t address);

void lp_access_memory(uintptr_t address, unsigned how);

/* The kernel's copy is in the price of its call, but faults are not, and it fills the cache. */
void lp_kernel_writes_memory(uintptr_t start, uintptr_t size);

/* Must hear of every system call that has ended. */
void lp_memory_model_follow(const LpSystemCall *call);

#endif
