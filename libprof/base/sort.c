/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "base/sort.h"

static size_t smaller(size_t left, size_t right)
{
    return left < right ? left : right;
}

uint32_t *lp_sorted_order(const void *items, uint32_t count, LpBefore *before)
{
    uint32_t *from = lp_allocate(count, sizeof *from);
    uint32_t *to = lp_allocate(count, sizeof *to);
    for (uint32_t i = 0; i < count; i++)
        from[i] = i;

    for (size_t width = 1; width < count; width *= 2) {
        for (size_t start = 0; start < count; start += 2 * width) {
            size_t middle = smaller(start + width, count), end = smaller(middle + width, count);
            size_t left = start, right = middle;
            for (size_t out = start; out < end; out++) {
                bool take_right =
                    left == middle || (right < end && before(items, from[right], from[left]));
                to[out] = from[take_right ? right++ : left++];
            }
        }
        uint32_t *merged = to;
        to = from;
        from = merged;
    }
    lp_free(to);
    return from;
}
