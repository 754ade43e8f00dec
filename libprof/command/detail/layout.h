/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Orders functions so that callers stand beside the callees they call most. */
#ifndef LP_LAYOUT_H
#define LP_LAYOUT_H

#include "common/base/table.h"

typedef struct {
    uint64_t size;
    uint64_t heat; /* the number of instructions executed in it */
} LpLayoutUnit;

typedef struct {
    struct {
        uint32_t caller, callee; /* indexes of units */
    } key;
    uint64_t calls;
} LpLayoutCall;

/* Returns the units' numbers in their new order. The caller frees it.

   This is call-chain clustering. From the hottest unit down, each one's
   cluster is appended to that of its most frequent caller. The clusters are then ordered by heat
   per byte. */
uint32_t *lp_layout(const LpLayoutUnit *units, uint32_t count, const LpTable *calls);

#endif
