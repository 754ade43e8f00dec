/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sorting and searching arrays. Every sort is stable: ties keep their order. */
#ifndef LP_SORT_H
#define LP_SORT_H

#include "common/base/table.h"

/* Says whether the item numbered `left` belongs strictly before the one numbered `right`. */
typedef bool LpBefore(const void *items, uint32_t left, uint32_t right);

/* Returns the numbers 0 to count - 1 in sorted order, with ties in rising order. The caller frees
   the array. */
uint32_t *lp_sorted_order(const void *items, uint32_t count, LpBefore *before);

/* As lp_sorted_order, for a table's records. It sorts by the uint64_t member at `offset`, largest
   first. */
uint32_t *lp_largest_first(const LpTable *table, size_t offset);

/* Sorts the items themselves. `compare` answers as for qsort_r, and is handed `context`. */
typedef int LpCompare(const void *left, const void *right, void *context);
void lp_sort(void *items, uint32_t count, size_t size, LpCompare *compare, const void *context);

/* Compares two numbers for an LpCompare. */
static inline int lp_rising(uint64_t left, uint64_t right)
{
    return (left > right) - (left < right);
}

/* Returns how many items have an address of at most `address`. Each item must start with a uint64_t
   address, and the items must be sorted by it. */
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
