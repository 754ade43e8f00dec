/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A container outgrows its memory, and moves its contents to a larger block, again and again. */
#include "common/advice/kinds.h"
#include "common/advice/user_functions.h"

enum { MANY_CALLS = 100 };

/* Whether the containers' last blocks are soon freed too, so that one container could serve. */
static bool are_temporary(const LpOperationUses *uses, const LpOperationUse *use)
{
    const LpWork *work = &use->work;
    if (work->allocations <= work->releases || work->ns < uses->total_ns / 1000)
        return false;
    LpWork last_blocks = {.allocations = work->allocations - work->releases};
    const LpContext *holder = lp_table_at(&uses->profile->contexts, use->line.context);
    return lp_allocates_temporarily(uses, &last_blocks) ||
           (holder->calls >= MANY_CALLS &&
            2 * lp_teardown_beside(uses, use).releases >= last_blocks.allocations);
}

/* A container's first block releases nothing, and reserve does not save it. */
static void judge_use(const LpOperationUses *uses, const LpOperationUse *use, LpUseVerdict *verdict)
{
    const LpWork *work = &use->work;
    if (4 * work->releases < work->allocations)
        return;
    uint64_t ns = work->ns + lp_time_to_free(uses, use);
    uint64_t saving_ns = are_temporary(uses, use)
                             ? ns
                             : lp_share_of_time(work->ns, work->releases, work->allocations);
    *verdict = (LpUseVerdict){work->releases, ns, saving_ns, .line = use->line};
}

const LpFindingKind lp_regrowth = {
    .name = "regrowth",
    .title = "A container keeps outgrowing its memory",
    .evidence = "A container outgrew its memory {wasteful} times.",
    .remedy = "Reserve its final size first, or keep one and clear it for each item.",
    .judge_use = judge_use,
};
