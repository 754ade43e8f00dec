/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/html/wait_data.h"

#include "command/analysis/job/wait_totals.h"
#include "common/summary/thread_times.h"

static const LpField thread_fields[] = {
    LP_NUMBER(LpThread, "pid", key.pid),
    LP_NUMBER(LpThread, "tid", key.tid),
    LP_TEXT(LpThread, "name", name),
    LP_NUMBER(LpThread, "instructions", instructions),
    LP_NUMBER(LpThread, "libraryCalls", library_calls),
    {0},
};

static const LpField time_fields[] = {
    LP_NUMBER(LpThreadTimes, "runningNs", running_ns),
    LP_NUMBER(LpThreadTimes, "kernelNs", kernel_ns),
    LP_NUMBER(LpThreadTimes, "lockNs", lock_ns),
    LP_NUMBER(LpThreadTimes, "idleNs", idle_ns),
    {0},
};

static const LpField wait_fields[] = {
    LP_ONE_OF(LpWait, "kind", key.kind, lp_wait_words),
    LP_TEXT(LpWait, "subject", key.subject),
    LP_NUMBER(LpWait, "fn", key.function),
    LP_NUMBER(LpWait, "caller", key.caller),
    LP_PLACE(LpWait, key.place),
    LP_NUMBER(LpWait, "route", key.address),
    LP_NUMBER(LpWait, "count", count),
    LP_NUMBER(LpWait, "totalNs", total_ns),
    LP_NUMBER(LpWait, "longestNs", longest_ns),
    {0},
};

static const LpField total_fields[] = {
    LP_ONE_OF(LpWaitTotal, "kind", key.kind, lp_wait_words),
    LP_NUMBER(LpWaitTotal, "pid", key.pid),
    LP_TEXT(LpWaitTotal, "subject", key.subject),
    LP_NUMBER(LpWaitTotal, "thread", key.thread),
    LP_NUMBER(LpWaitTotal, "caller", line.function),
    LP_PLACE(LpWaitTotal, line.place),
    LP_NUMBER(LpWaitTotal, "threads", threads),
    LP_NUMBER(LpWaitTotal, "count", count),
    LP_NUMBER(LpWaitTotal, "totalNs", total_ns),
    LP_NUMBER(LpWaitTotal, "longestNs", longest_ns),
    LP_NUMBER(LpWaitTotal, "longestThread", longest_thread),
    LP_NUMBER(LpWaitTotal, "longestCaller", longest_line.function),
    LP_TEXT(LpWaitTotal, "longestFile", longest_line.place.file),
    LP_NUMBER(LpWaitTotal, "longestLine", longest_line.place.line),
    {0},
};

static void write_totals(LpDataWriter *out, const char *table, unsigned by)
{
    LpWaitTotals sums = lp_wait_totals(out->profile, by);
    lp_write_data_table(out, table, LP_ROWS(sums.totals, sums.count), total_fields);
    lp_free(sums.totals);
}

void lp_write_wait_data(LpDataWriter *out)
{
    const LpProfile *profile = out->profile;
    LpThreadTimes *times = lp_thread_times(profile);
    lp_write_data_table(out, "threads", &profile->threads, thread_fields);
    lp_write_data_table(out, "threadTimes", LP_ROWS(times, profile->threads.count), time_fields);
    lp_free(times);

    lp_write_data_table(out, "waits", &profile->waits, wait_fields);
    write_totals(out, "waitsByLock", LP_BY_LOCK);
    write_totals(out, "waitsByLockAndThread", LP_BY_LOCK | LP_BY_THREAD);
    write_totals(out, "waitsBySite", LP_BY_SITE);
}
