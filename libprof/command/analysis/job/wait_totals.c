/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/job/wait_totals.h"

#include "common/base/sort.h"
#include "common/summary/thread_times.h"

typedef struct {
    struct {
        uint32_t total, thread;
    } key;
} Waiter;

static LpOwnLine line_of(const LpProfile *profile, const LpBlocked *blocked)
{
    bool has_path = blocked->key.context < profile->contexts.count;
    return has_path ? lp_own_line(profile, blocked->key.context)
                    : (LpOwnLine){LP_NONE, .context = LP_NONE};
}

static uint32_t total_for(LpTable *totals, const LpProfile *profile, const LpBlocked *blocked,
                          unsigned by)
{
    LpWaitTotal wanted = {.key.kind = by & (LP_BY_LOCK | LP_BY_SITE) ? blocked->key.kind : 0};
    if (by & LP_BY_LOCK) {
        wanted.key.pid = ((LpThread *)lp_table_at(&profile->threads, blocked->key.thread))->key.pid;
        wanted.key.subject = blocked->key.subject;
    }
    if (by & LP_BY_THREAD)
        wanted.key.thread = blocked->key.thread;
    if (by & LP_BY_SITE) {
        LpOwnLine line = line_of(profile, blocked);
        wanted.key.function = line.function;
        wanted.key.place = line.place;
    }
    return lp_table_add(totals, &wanted.key);
}

static uint64_t lock_ns_of(const LpBlocked *blocked)
{
    return blocked->key.kind == LP_WAIT_LOCK ? blocked->total_ns : 0;
}

static void add(LpWaitTotal *total, const LpProfile *profile, const LpBlocked *blocked)
{
    const LpBlocked *chief = total->chief;
    total->count += blocked->count;
    total->total_ns += blocked->total_ns;
    total->lock_ns += lock_ns_of(blocked);
    if (!chief || blocked->longest_ns > total->longest_ns) {
        total->longest_ns = blocked->longest_ns;
        total->longest_thread = blocked->key.thread;
        total->longest_line = line_of(profile, blocked);
    }
    if (!chief || lock_ns_of(blocked) > lock_ns_of(chief) ||
        (!lock_ns_of(chief) && blocked->total_ns > chief->total_ns))
        total->chief = blocked;
}

static int compare_totals(const void *one, const void *other, void *unused)
{
    (void)unused;
    const LpWaitTotal *left = one, *right = other;
    return left->lock_ns != right->lock_ns ? lp_rising(right->lock_ns, left->lock_ns)
                                           : lp_rising(right->total_ns, left->total_ns);
}

LpWaitTotals lp_wait_totals(const LpProfile *profile, unsigned by)
{
    LpTable totals = LP_TABLE_OF(LpWaitTotal), waiters = LP_TABLE_OF(Waiter);
    LP_EACH (const LpBlocked, blocked, &profile->blocked) {
        if (by & LP_BY_LOCK && !lp_is_on_object(blocked->key.kind))
            continue;
        uint32_t index = total_for(&totals, profile, blocked, by);
        add(lp_table_at(&totals, index), profile, blocked);
        lp_table_add(&waiters, &(Waiter){{index, blocked->key.thread}});
    }
    LpWaitTotals result = {lp_allocate(totals.count, sizeof(LpWaitTotal)), 0};
    LP_EACH (LpWaitTotal, total, &totals) {
        total->line = line_of(profile, total->chief);
        result.totals[result.count++] = *total;
    }
    LP_EACH (const Waiter, waiter, &waiters)
        result.totals[waiter->key.total].threads++;
    lp_sort(result.totals, result.count, sizeof(LpWaitTotal), compare_totals, NULL);
    lp_table_clear(&totals);
    lp_table_clear(&waiters);
    return result;
}
