/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An index of address ranges, each with a value. The ranges may nest or overlap. Initialise an
   index with {0}. */
#ifndef LP_DEBUGINFO_SPANS_H
#define LP_DEBUGINFO_SPANS_H

#include "common/base/table.h"

typedef struct {
    uint64_t start, end;
    uint64_t rank; /* Among spans with the same start, the highest rank wins. */
    uint32_t value;
    uint32_t longer; /* private: the nearest earlier span that ends later */
} LpRankedSpan;

typedef struct {
    LpRankedSpan *spans;
    uint32_t count;
    bool is_sorted;
} LpSpanIndex;

void lp_spans_add(LpSpanIndex *index, uint64_t start, uint64_t end, uint64_t rank, uint32_t value);

/* Of the spans that hold the address, returns the one that starts last, or NULL. The result lasts
   until the next span is added. */
const LpRankedSpan *lp_spans_find(LpSpanIndex *index, uint64_t address);

void lp_spans_free(LpSpanIndex *index);

/* Returns the array of `count` items with room for one more, after reallocating it if need be. The
   capacity is inferred from the count, so only this function may allocate the array. */
void *lp_with_room(void *items, uint32_t count, size_t size) __attribute__((returns_nonnull));

#endif
