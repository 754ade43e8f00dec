/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Data is copied into new memory, and the copies are destroyed again as the run goes on.

   A profile cannot show that a copy is needless, so each remedy states its condition. Copies that
   the program keeps are no finding. */
#include "common/advice/kinds.h"
#include "common/advice/operation_uses.h"

static void judge_use(const LpOperationUses *uses, const LpOperationUse *use, LpUseVerdict *verdict)
{
    if (!lp_allocates_temporarily(uses, &use->work))
        return;
    uint64_t ns = use->work.ns + lp_time_to_free(uses, use);
    *verdict = (LpUseVerdict){use->work.allocations, ns, ns, .line = use->line};
}

const LpFindingKind lp_temporary_copy = {
    .name = "temporary-copy",
    .title = "Copied and soon destroyed",
    .evidence = "Temporary copies took {wasteful} allocations.",
    .remedy = "If the copy is only read, refer to the original.",
    .judge_use = judge_use,
};
