/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The set is a treap: a binary search tree by key that is also a heap by a pseudo-random rank. The
   ranks keep the tree shallow. A member's rank is a hash of its address. */
#include "common/base/ordered.h"

static uint64_t rank_of(const LpOrderedLink *member)
{
    uint64_t mixed = (uint64_t)(uintptr_t)member * 0x9e3779b97f4a7c15;
    return (mixed ^ mixed >> 32) * 0xc2b2ae3d27d4eb4f;
}

static bool precedes(const LpOrderedLink *left, const LpOrderedLink *right)
{
    return left->key != right->key ? left->key < right->key : (uintptr_t)left < (uintptr_t)right;
}

static LpOrderedLink **branch_towards(LpOrderedLink *from, const LpOrderedLink *member)
{
    return precedes(member, from) ? &from->lower : &from->higher;
}

void lp_ordered_add(LpOrdered *set, LpOrderedLink *member, uintptr_t key)
{
    member->key = key;
    LpOrderedLink **place = &set->root;
    while (*place && rank_of(*place) > rank_of(member))
        place = branch_towards(*place, member);

    /* The subtree that stood in the new member's place is split between the member's two
       branches. */
    LpOrderedLink *rest = *place, **lower = &member->lower, **higher = &member->higher;
    *place = member;
    while (rest) {
        LpOrderedLink ***end = precedes(rest, member) ? &lower : &higher;
        **end = rest;
        *end = branch_towards(rest, member);
        rest = **end;
    }
    *lower = *higher = NULL;
}

void lp_ordered_remove(LpOrdered *set, const LpOrderedLink *member)
{
    LpOrderedLink **place = &set->root;
    while (*place != member)
        place = branch_towards(*place, member);

    LpOrderedLink *lower = member->lower, *higher = member->higher;
    while (lower && higher) {
        LpOrderedLink **first = rank_of(lower) > rank_of(higher) ? &lower : &higher;
        *place = *first;
        place = branch_towards(*first, member);
        *first = *place;
    }
    *place = lower ? lower : higher;
}

LpOrderedLink *lp_ordered_first_from(const LpOrdered *set, uintptr_t key)
{
    LpOrderedLink *first = NULL;
    for (LpOrderedLink *member = set->root; member;) {
        if (member->key >= key)
            first = member;
        member = member->key >= key ? member->lower : member->higher;
    }
    return first;
}
