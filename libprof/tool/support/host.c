/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/support/valgrind_api.h"

static size_t total_size(size_t count, size_t size)
{
    size_t total;
    LP_ASSERT(!__builtin_mul_overflow(count, size, &total));
    return total ? total : 1;
}

void *lp_allocate_for(const char *tag, size_t count, size_t size)
{
    return VG_(calloc)(tag, total_size(count, size), 1);
}

void *lp_reallocate_for(const char *tag, void *block, size_t count, size_t size)
{
    return VG_(realloc)(tag, block, total_size(count, size));
}

void lp_free(void *block)
{
    VG_(free)(block);
}

void lp_panic(const char *what)
{
    VG_(tool_panic)(what);
}
