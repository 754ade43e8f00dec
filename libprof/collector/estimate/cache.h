/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A second-level cache with a prefetcher, and a larger, outer cache behind it.

   Any line may go in any place, so the misses do not depend on where data happens to lie. A clock's
   hand chooses the line to replace: it takes the marks from each line that it passes, and stops at
   one that has not been used since. A use of a marked line changes nothing, so instrumented code
   tests the marks itself, and calls only if one is missing. The outer cache only tells how long a
   miss takes, and holds the lines that came from memory last. */
#ifndef LP_CACHE_H
#define LP_CACHE_H

#include "common/base/host.h"

enum {
    LP_LINE_BITS = 6,
    LP_LINE_SIZE = 1 << LP_LINE_BITS,
    LP_CACHE_LINES = (1280 << 10) / LP_LINE_SIZE,
    LP_OUTER_LINES = (8 << 20) / LP_LINE_SIZE,
    LP_LINE_STATES = 1 << (32 - LP_LINE_BITS), /* addresses that are 4 GiB apart share a state */
    LP_STREAMS = 64,
    LP_MISSES_TO_START_STREAM = 3,
};

/* The bits of a line's state. The first two are its marks. */
enum { LP_LINE_READABLE = 1, LP_LINE_WRITABLE = 2, LP_LINE_CACHED = 4, LP_LINE_OUTER = 8 };

/* A near miss is served by the outer cache, and a far one by memory. */
typedef enum { LP_HIT, LP_NEAR_MISS, LP_FAR_MISS } LpMiss;

/* Starts zeroed, but for `states`: LP_LINE_STATES zeroed bytes, of which few are ever touched. */
typedef struct {
    uint8_t *states;
    uint32_t hand, count;
    struct {
        uint32_t page, misses;
    } streams[LP_STREAMS];
    uint32_t lines[LP_CACHE_LINES];
    uint64_t far_misses;
    uint32_t outer_lines[LP_OUTER_LINES]; /* a ring */
} LpCache;

static inline uint8_t *lp_line_state(const LpCache *cache, uintptr_t address)
{
    return &cache->states[(uint32_t)address >> LP_LINE_BITS];
}

/* Gives the line these marks, after loading it if need be. */
LpMiss lp_cache_use(LpCache *cache, uintptr_t address, uint8_t marks);

/* Tells the prefetcher of a line that had to be loaded. Returns whether it had seen that coming,
   as it does after a few misses in one page. */
bool lp_cache_foresees(LpCache *cache, uintptr_t address);

/* Takes the marks from some lines, or from all that are cached, so that their next use is seen. */
void lp_cache_unmark(LpCache *cache, uintptr_t start, uintptr_t size);
void lp_cache_unmark_all(LpCache *cache);

#endif
