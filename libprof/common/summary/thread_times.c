/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/summary/thread_times.h"

#include "common/base/sort.h"

LpThreadTimes *lp_thread_times(const LpProfile *profile)
{
    LpThreadTimes *times = lp_allocate(profile->threads.count, sizeof *times), *next = times;
    LP_EACH (const LpThread, thread, &profile->threads)
        *next++ = (LpThreadTimes){thread->running_ns, thread->kernel_ns, thread->lock_wait_ns, 0};
    LP_EACH (const LpBlocked, blocked, &profile->blocked) {
        if (blocked->key.kind == LP_WAIT_LOCK)
            continue;
        LpThreadTimes *own = &times[blocked->key.thread];
        uint64_t *from = lp_is_on_object(blocked->key.kind) ? &own->lock_ns : &own->kernel_ns;
        uint64_t ns = blocked->total_ns < *from ? blocked->total_ns : *from;
        *from -= ns;
        own->idle_ns += ns;
    }
    return times;
}

uint64_t lp_thread_work(const LpProfile *profile, const LpThreadTimes *times, uint32_t thread)
{
    return lp_metrics[profile->metric].includes_waits
               ? times[thread].running_ns + times[thread].kernel_ns
               : ((const LpThread *)lp_table_at(&profile->threads, thread))->instructions;
}

uint32_t *lp_busiest_threads(const LpProfile *profile, const LpThreadTimes *times)
{
    uint32_t count = profile->threads.count;
    uint64_t *work = lp_allocate(count, sizeof *work);
    for (uint32_t i = 0; i < count; i++)
        work[i] = lp_thread_work(profile, times, i);
    uint32_t *order = lp_largest_first(&(LpTable){work, count, .record_size = sizeof *work}, 0);
    lp_free(work);
    return order;
}
