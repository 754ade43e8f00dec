/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An operation that is meant for the rare or the general case is used for each item. The libraries'
   tables name such operations, and the cheaper way to do each. */
#include "common/advice/kinds.h"
#include "common/advice/user_functions.h"

static LpUserLine line_outside_wrappers(const LpOperationUses *uses, const LpOperationUse *use)
{
    LpUserLine line = use->line, caller;
    while (lp_only_wraps_entry(uses, line, use->key) && lp_find_calling_line(uses, line, &caller))
        line = caller;
    return line;
}

static void judge_use(const LpOperationUses *uses, const LpOperationUse *use, LpUseVerdict *verdict)
{
    /* For example, the user cannot avoid exceptions that a library throws and catches itself. */
    const LpOperation *row = use->row;
    if (row->teardown && !lp_is_torn_down(uses, use))
        return;
    if (use->work.instructions < row->least_instructions * use->calls ||
        (row->is_last_resort && use->work.watched_findings))
        return;

    /* The cheaper way still has to read and write the same data. */
    uint64_t ns = use->work.ns + lp_time_to_tear_down(uses, use);
    uint64_t avoidable_ns = ns > use->work.system_ns ? ns - use->work.system_ns : 0;
    *verdict = (LpUseVerdict){
        .count = use->calls,
        .cost_ns = ns,
        .saving_ns = lp_share_of_time(avoidable_ns, row->saved_percent ?: 100, 100),
        .line = row->is_mended_in_caller ? line_outside_wrappers(uses, use) : use->line,
    };
}

const LpFindingKind lp_costly_operation = {
    .name = "costly-operation",
    .title = "A costly operation for each item",
    .evidence = "A costly operation was used {wasteful} times.",
    .remedy = "Use a cheaper one for the common case.",
    .judge_use = judge_use,
};
