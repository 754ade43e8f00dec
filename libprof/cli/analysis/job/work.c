/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/analysis/job/work.h"

#include "profile/records.h"

uint64_t lp_work_of(const LpProfile *profile, LpCost cost)
{
    uint64_t all = lp_profile_metric(profile, cost), waiting = cost.of[LP_WAITING_NS];
    return waiting < all ? all - waiting : 0;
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
            for (uint32_t i = 0; i < table->count; i++) {
                LpCost *cost = lp_member(lp_table_at(table, i), column);
                uint64_t work = lp_work_of(profile, *cost);
                cost->of[LP_WAITING_NS] = shown == LP_TIME_WORK ? 0 : cost->of[LP_NS] - work;
                cost->of[LP_NS] = shown == LP_TIME_WORK ? work : cost->of[LP_WAITING_NS];
            }
        }
    }
}
