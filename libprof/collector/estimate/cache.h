/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A model of a second-level cache with a prefetcher, and of a larger, outer cache behind it.

   The cache is fully associative, so the misses do not depend on where data happens to lie. Lines
   are replaced by the clock algorithm. Each use marks a line. The clock's hand clears the marks of
   each line that it passes, and evicts the first line that has no mark.

   Using a line that is already marked changes nothing. So instrumented code tests the marks itself,
   and calls the model only if a mark is missing.

   The outer cache holds the lines that came from memory most recently. It decides only how long a
   miss takes. */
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

/* Start with all zeros, except that `states` must point to LP_LINE_STATES zeroed bytes. Few of
   those bytes are ever touched. */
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

/* Tells the prefetcher that a line had to be loaded. Returns whether the prefetcher had predicted
   that, as it does after a few misses in one page. */
bool lp_cache_foresees(LpCache *cache, uintptr_t address);

/* These clear the marks of some lines, or of all cached lines, so that the model sees their next
   use. */
void lp_cache_unmark(LpCache *cache, uintptr_t start, uintptr_t size);
void lp_cache_unmark_all(LpCache *cache);

#endif
