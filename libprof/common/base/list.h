/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A growing array of numbers. */
#ifndef LP_LIST_H
#define LP_LIST_H

#include "common/base/host.h"

/* Start with all zeros. The list's owner frees `items`. */
typedef struct {
    uint32_t *items;
    uint32_t count, capacity;
} LpList;

static inline void lp_list_add(LpList *list, uint32_t item)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 16;
        list->items = lp_reallocate(list->items, list->capacity, sizeof item);
    }
    list->items[list->count++] = item;
}

#endif
