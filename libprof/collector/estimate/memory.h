/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The estimate's model of a process's memory. It combines the cache and the pages, and follows the
   system calls that change the mappings. The state is global, since the tool serves one process. */
#ifndef LP_ESTIMATE_MEMORY_H
#define LP_ESTIMATE_MEMORY_H

#include "collector/estimate/cache.h"
#include "collector/estimate/pages.h"
#include "collector/kernel/system_calls.h"
#include "common/prices/prices.h"

/* How an access uses its cache line. An access that both loads and stores waits for the line, as a
   load does, but faults only once. */
enum {
    LP_ACCESS_LOADS = 1,
    LP_ACCESS_STORES = 2,
    /* another instruction does the store, so each of the two may fault */
    LP_ACCESS_LOADS_FIRST = 4,
    LP_ACCESS_FETCHES = 8, /* code, which jumps about too much to be prefetched */
    LP_ACCESS_BITS = 4,
};

/* The model calls this for each event that has a price. */
typedef void LpPay(LpPrice price, uint64_t count);

/* `line_states` is as in LpCache. */
void lp_memory_model_start(uint8_t *line_states, LpFindFileMapping *find_file_mapping, LpPay *pay);

/* The first thread's stack starts wherever the environment ends, and the environment's size must
   change no figure. So that stack takes no room in the cache, and its pages are counted from
   `sp`. */
void lp_memory_model_set_stack(uintptr_t lowest, uintptr_t sp, uintptr_t highest);

/* Instrumented code need not call lp_access_memory if this byte has the mark that the access needs.
   It is lp_state_of_line(0)[(uint32_t)address >> LP_LINE_BITS]. */
const uint8_t *lp_state_of_line(uintptr_t address);

void lp_access_memory(uintptr_t address, unsigned how);

/* Notes that a system call wrote to memory. The price of the call already covers the copying, but
   not the page faults. The written lines enter the cache. */
void lp_kernel_writes_memory(uintptr_t start, uintptr_t size);

/* Call this for every system call that has ended. */
void lp_memory_model_follow(const LpSystemCall *call);

#endif
