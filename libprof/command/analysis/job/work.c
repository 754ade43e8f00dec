/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/job/work.h"

#include "command/arithmetic.h"
#include "common/profile/records.h"

uint64_t lp_work_of(const LpProfile *profile, LpCost cost)
{
    uint64_t all = lp_profile_metric(profile, cost), waiting = cost.of[LP_WAITING_NS];
    return waiting < all ? all - waiting : 0;
}

static void keep_part(LpCost *cost, LpTimeShown shown)
{
    static const LpEvent times[] = {LP_NS, LP_NATIVE_NS, LP_WAITING_NS};
    uint64_t all_waiting = lp_least(cost->of[LP_WAITING_NS], cost->of[LP_NS]);
    for (size_t i = 0; i < LP_LENGTH(times); i++) {
        uint64_t *time = &cost->of[times[i]], waiting = lp_least(all_waiting, *time);
        *time = shown == LP_TIME_WORK ? *time - waiting : waiting;
    }
}

void lp_keep_time(LpProfile *profile, LpTimeShown shown)
{
    if (shown == LP_TIME_ALL || !lp_metrics[profile->metric].includes_waits)
        return;
    LP_EACH (LpFunction, function, &profile->functions) {
        uint64_t waiting = function->self.of[LP_WAITING_NS];
        uint64_t work = function->kernel_ns > waiting ? function->kernel_ns - waiting : 0;
        function->kernel_ns = shown == LP_TIME_WORK ? work : function->kernel_ns - work;
    }
    for (LpRecordKind kind = 0; kind < LP_RECORD_KINDS; kind++) {
        const LpTable *table = lp_record_table(profile, kind);
        LP_EACH_MEMBER (column, kind, LP_COLUMN_COST) {
            for (uint32_t i = 0; i < table->count; i++)
                keep_part(lp_member(lp_table_at(table, i), column), shown);
        }
    }
}
