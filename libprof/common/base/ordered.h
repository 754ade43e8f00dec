/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A set in order of address, in which adding, removing and searching take logarithmic time. */
#ifndef LP_ORDERED_H
#define LP_ORDERED_H

#include "common/base/host.h"

/* Each member embeds one of these, and the caller owns the members. Members may share a key. */
typedef struct LpOrderedLink {
    uintptr_t key;
    struct LpOrderedLink *lower, *higher;
} LpOrderedLink;

typedef struct {
    LpOrderedLink *root;
} LpOrdered;

void lp_ordered_add(LpOrdered *set, LpOrderedLink *member, uintptr_t key);

/* The member must be in the set. */
void lp_ordered_remove(LpOrdered *set, const LpOrderedLink *member);

/* The member with the lowest key that is at least `key`, or NULL. */
LpOrderedLink *lp_ordered_first_from(const LpOrdered *set, uintptr_t key);

#endif
