/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/base/pool.h"

enum { CHUNK_SIZE = 64 * 1024, CACHE_LINE = 64 };

void *lp_pool_take_for(const char *tag, LpPool *pool, size_t size)
{
    LP_ASSERT(size <= CHUNK_SIZE - CACHE_LINE);
    if (!pool->next || (size_t)(pool->end - pool->next) < size) {
        char *chunk = lp_allocate_for(tag, CHUNK_SIZE, 1);
        pool->next = chunk + -(uintptr_t)chunk % CACHE_LINE;
        pool->end = chunk + CHUNK_SIZE;
    }
    void *record = pool->next;
    pool->next += size;
    return record;
}
