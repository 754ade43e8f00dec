/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/estimate/cache.h"

#include "collector/estimate/pages.h"

enum { MARKS = LP_LINE_READABLE | LP_LINE_WRITABLE };

static uint32_t *free_place(LpCache *cache)
{
    if (cache->count < LP_CACHE_LINES)
        return &cache->lines[cache->count++];
    for (;;) {
        uint32_t *place = &cache->lines[cache->hand];
        uint8_t *state = &cache->states[*place];
        cache->hand = cache->hand + 1 == LP_CACHE_LINES ? 0 : cache->hand + 1;
        if (!(*state & MARKS)) {
            *state &= LP_LINE_OUTER;
            return place;
        }
        *state &= ~MARKS;
    }
}

static void load_from_memory(LpCache *cache, uint32_t line)
{
    uint32_t *oldest = &cache->outer_lines[cache->far_misses % LP_OUTER_LINES];
    if (cache->far_misses++ >= LP_OUTER_LINES)
        cache->states[*oldest] &= ~LP_LINE_OUTER;
    *oldest = line;
    cache->states[line] |= LP_LINE_OUTER;
}

LpMiss lp_cache_use(LpCache *cache, uintptr_t address, uint8_t marks)
{
    uint8_t *state = lp_line_state(cache, address);
    uint32_t line = (uint32_t)(state - cache->states);
    LpMiss miss = *state & LP_LINE_CACHED  ? LP_HIT
                  : *state & LP_LINE_OUTER ? LP_NEAR_MISS
                                           : LP_FAR_MISS;
    if (miss == LP_FAR_MISS)
        load_from_memory(cache, line);
    if (miss)
        *free_place(cache) = line;
    *state |= marks | LP_LINE_CACHED;
    return miss;
}

bool lp_cache_foresees(LpCache *cache, uintptr_t address)
{
    /* Arrays often lie a power of two apart, so the page's low bits alone would not do. */
    uint32_t page = (uint32_t)(address / LP_PAGE_SIZE);
    __typeof__(&cache->streams[0]) stream =
        &cache->streams[(page * 0x9e3779b1U >> 16) % LP_STREAMS];
    if (stream->page != page) {
        stream->page = page;
        stream->misses = 0;
    }
    if (stream->misses == LP_MISSES_TO_START_STREAM)
        return true;
    stream->misses++;
    return false;
}

void lp_cache_unmark(LpCache *cache, uintptr_t start, uintptr_t size)
{
    for (uintptr_t offset = 0; offset < size; offset += LP_LINE_SIZE)
        *lp_line_state(cache, start + offset) &= ~MARKS;
}

void lp_cache_unmark_all(LpCache *cache)
{
    for (uint32_t i = 0; i < cache->count; i++)
        cache->states[cache->lines[i]] &= ~MARKS;
}
