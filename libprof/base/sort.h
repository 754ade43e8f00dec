/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef LP_SORT_H
#define LP_SORT_H

#include "base/host.h"

/* Says whether the item numbered `left` belongs strictly before the one numbered `right`. */
typedef bool LpBefore(const void *items, uint32_t left, uint32_t right);

/* Returns the numbers 0 to count - 1 in sorted order, ties in rising order. The caller frees it. */
uint32_t *lp_sorted_order(const void *items, uint32_t count, LpBefore *before);

#endif
