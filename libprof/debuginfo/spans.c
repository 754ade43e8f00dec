/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "debuginfo/spans.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 16 };

void *lp_with_room(void *items, uint32_t count, size_t size)
{
    if (!items)
        return lp_reallocate(NULL, FIRST_CAPACITY, size);
    bool is_full = count >= FIRST_CAPACITY && !(count & (count - 1));
    return is_full ? lp_reallocate(items, 2 * (size_t)count, size) : items;
}

void lp_spans_add(LpSpanIndex *index, uint64_t start, uint64_t end, uint64_t rank, uint32_t value)
{
    if (start >= end)
        return;
    index->is_sorted = false;

    /* Adjacent spans with one value are joined. Otherwise the second would start later than a
       nested span that crosses the boundary, and lp_spans_find would prefer it. */
    LpRankedSpan *last = index->count ? &index->spans[index->count - 1] : NULL;
    if (last && last->end == start && last->value == value) {
        last->end = end;
        return;
    }
    index->spans = lp_with_room(index->spans, index->count, sizeof *index->spans);
    index->spans[index->count++] = (LpRankedSpan){start, end, rank, value, LP_NONE};
}

static int compare(const void *one, const void *other)
{
    const LpRankedSpan *left = one, *right = other;
    if (left->start != right->start)
        return left->start < right->start ? -1 : 1;
    return (left->rank > right->rank) - (left->rank < right->rank);
}

static const LpRankedSpan *last_ending_after(const LpSpanIndex *index, uint32_t count,
                                             uint64_t address)
{
    for (uint32_t at = count ? count - 1 : LP_NONE; at != LP_NONE; at = index->spans[at].longer)
        if (index->spans[at].end > address)
            return &index->spans[at];
    return NULL;
}

static void sort(LpSpanIndex *index)
{
    qsort(index->spans, index->count, sizeof *index->spans, compare);
    for (uint32_t i = 0; i < index->count; i++) {
        const LpRankedSpan *longer = last_ending_after(index, i, index->spans[i].end);
        index->spans[i].longer = longer ? (uint32_t)(longer - index->spans) : LP_NONE;
    }
    index->is_sorted = true;
}

const LpRankedSpan *lp_spans_find(LpSpanIndex *index, uint64_t address)
{
    if (index->count && !index->is_sorted)
        sort(index);
    uint32_t low = 0;
    for (uint32_t high = index->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (index->spans[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return last_ending_after(index, low, address);
}

void lp_spans_free(LpSpanIndex *index)
{
    lp_free(index->spans);
    *index = (LpSpanIndex){0};
}
