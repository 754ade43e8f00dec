/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/base/sort.h"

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

typedef struct {
    const LpTable *table;
    size_t offset;
} Member;

static uint64_t value_of(const Member *member, uint32_t index)
{
    return *(const uint64_t *)((const char *)lp_table_at(member->table, index) + member->offset);
}

static bool is_larger(const void *member, uint32_t left, uint32_t right)
{
    return value_of(member, left) > value_of(member, right);
}

uint32_t *lp_largest_first(const LpTable *table, size_t offset)
{
    return lp_sorted_order(&(Member){table, offset}, table->count, is_larger);
}

typedef struct {
    const char *items;
    size_t size;
    LpCompare *compare;
    void *context;
} Array;

static bool compares_lower(const void *context, uint32_t left, uint32_t right)
{
    const Array *array = context;
    return array->compare(array->items + left * array->size, array->items + right * array->size,
                          array->context) < 0;
}

void lp_sort(void *items, uint32_t count, size_t size, LpCompare *compare, const void *context)
{
    if (count < 2)
        return;
    char *copy = __builtin_memcpy(lp_allocate(count, size), items, count * size);
    uint32_t *order =
        lp_sorted_order(&(Array){copy, size, compare, (void *)context}, count, compares_lower);
    for (uint32_t i = 0; i < count; i++)
        __builtin_memcpy((char *)items + i * size, copy + order[i] * size, size);
    lp_free(order);
    lp_free(copy);
}
