/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Comparing and dividing figures; sorting and searching arrays of records. */
#ifndef LP_FIGURES_H
#define LP_FIGURES_H

#include <stdint.h>
#include <stdlib.h>

static inline int lp_rising(uint64_t left, uint64_t right)
{
    return (left > right) - (left < right);
}

static inline uint64_t lp_least(uint64_t left, uint64_t right)
{
    return left < right ? left : right;
}

/* The difference, or 0 if it would be negative. */
static inline uint64_t lp_excess(uint64_t left, uint64_t right)
{
    return left > right ? left - right : 0;
}

/* amount * part / all, rounded down, and never more than the amount. */
static inline uint64_t lp_part_of(uint64_t amount, uint64_t part, uint64_t all)
{
    return part < all ? (uint64_t)((unsigned __int128)amount * part / all) : all ? amount : 0;
}

/* qsort_r, which must not be given a null array even if it is empty. */
static inline void lp_sort(void *items, size_t count, size_t size,
                           int compare(const void *, const void *, void *), const void *context)
{
    if (count)
        qsort_r(items, count, size, compare, (void *)context);
}

/* How many items have an address of at most this. They start with one, and are sorted by it. */
static inline uint32_t lp_count_up_to(const void *items, uint32_t count, size_t size,
                                      uint64_t address)
{
    uint32_t low = 0, high = count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (*(const uint64_t *)((const char *)items + middle * size) <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

#endif
