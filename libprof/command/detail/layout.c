/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/layout.h"

#include "common/base/sort.h"

/* These limit the merging of clusters. A merge must not make a cluster of more than LARGEST_CLUSTER
   bytes, whose ends would be far apart anyway. Nor may it bury hot code among cold, by dividing the
   heat per byte by more than WORST_DILUTION. */
enum { LARGEST_CLUSTER = 1 << 16, WORST_DILUTION = 8 };

/* There is one member for each unit. `size`, `heat` and `last` describe a whole cluster, and are
   valid only in its first unit. */
typedef struct {
    uint32_t leader, next, last;
    uint32_t best_caller;
    uint64_t best_calls;
    uint64_t size, heat;
} Member;

static double density(uint64_t heat, uint64_t size)
{
    return (double)heat / (double)(size ?: 1);
}

static bool is_denser(const void *items, uint32_t left, uint32_t right)
{
    const Member *members = items;
    return density(members[left].heat, members[left].size) >
           density(members[right].heat, members[right].size);
}

static uint32_t leader_of(Member *members, uint32_t unit)
{
    while (members[unit].leader != unit)
        unit = members[unit].leader = members[members[unit].leader].leader;
    return unit;
}

static void join_caller(Member *members, uint32_t unit)
{
    if (members[unit].best_caller == LP_NONE)
        return;
    uint32_t front = leader_of(members, members[unit].best_caller);
    Member *head = &members[front], *tail = &members[unit];
    uint64_t size = head->size + tail->size, heat = head->heat + tail->heat;
    if (front == unit || size > LARGEST_CLUSTER ||
        density(heat, size) * WORST_DILUTION < density(head->heat, head->size))
        return;
    members[head->last].next = unit;
    head->last = tail->last;
    head->size = size;
    head->heat = heat;
    tail->leader = front;
}

uint32_t *lp_layout(const LpLayoutUnit *units, uint32_t count, const LpTable *calls)
{
    Member *members = lp_allocate(count, sizeof *members);
    for (uint32_t i = 0; i < count; i++)
        members[i] = (Member){i, LP_NONE, i, LP_NONE, 0, units[i].size, units[i].heat};
    LP_EACH (const LpLayoutCall, call, calls) {
        Member *callee = &members[call->key.callee];
        if (call->key.caller != call->key.callee && call->calls > callee->best_calls) {
            callee->best_caller = call->key.caller;
            callee->best_calls = call->calls;
        }
    }

    uint32_t *order = lp_sorted_order(members, count, is_denser);
    for (uint32_t i = 0; i < count; i++)
        join_caller(members, order[i]);

    uint32_t *clusters = lp_sorted_order(members, count, is_denser), placed = 0;
    for (uint32_t i = 0; i < count; i++)
        if (members[clusters[i]].leader == clusters[i])
            for (uint32_t unit = clusters[i]; unit != LP_NONE; unit = members[unit].next)
                order[placed++] = unit;
    lp_free(clusters);
    lp_free(members);
    return order;
}
