/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/operation_findings.h"

#include "common/advice/kinds.h"
#include "common/advice/user_functions.h"

enum { USUAL_LEAST_USES = 100, USUAL_LEAST_PERCENT = 2 };

/* The sum of the verdicts for one row on one line. */
typedef struct {
    struct {
        uint32_t row;
        LpPlace place;
        LpText function; /* only if the place has no line */
    } key;
    uint64_t count, saving_ns;
} Total;

typedef struct {
    LpUseVerdict verdict;
    uint32_t total;      /* an index in `totals` */
    uint64_t counted_ns; /* of the contexts that the finding covers */
    bool has_given_count;
} Judged;

typedef struct {
    const LpOperationUses *uses;
    Judged *judged; /* by use */
    LpTable totals;
    uint32_t *use_of_context; /* the use whose finding begins to cover there, or LP_NONE */
} Findings;

static const LpContext *context_at(const LpProfile *profile, uint32_t index)
{
    return lp_table_at(&profile->contexts, index);
}

static void judge(Findings *findings, uint32_t index)
{
    const LpOperationUse *use = lp_table_at(&findings->uses->table, index);
    Judged *judged = &findings->judged[index];
    lp_finding_kind_named(use->row->kind)->judge_use(findings->uses, use, &judged->verdict);

    LpUserLine line = judged->verdict.line;
    Total wanted = {.key.row = use->row_number};
    if (!use->row->is_one_cause) {
        wanted.key.place = line.place;
        wanted.key.function = line.place.line ? LP_UNKNOWN : line.function;
    }
    judged->total = lp_table_add(&findings->totals, &wanted.key);
    Total *total = lp_table_at(&findings->totals, judged->total);
    total->count += judged->verdict.count;
    total->saving_ns += judged->verdict.saving_ns;
}

static bool is_finding(const Findings *findings, uint32_t index)
{
    const LpOperation *row = ((LpOperationUse *)lp_table_at(&findings->uses->table, index))->row;
    const Judged *judged = &findings->judged[index];
    const Total *total = lp_table_at(&findings->totals, judged->total);
    uint64_t least_ns =
        lp_share_of_time(findings->uses->total_ns, row->least_percent ?: USUAL_LEAST_PERCENT, 100);
    return judged->verdict.saving_ns && total->saving_ns >= least_ns &&
           total->count >= (row->least_uses ?: USUAL_LEAST_USES);
}

/* Fills in `use_of_context`. A use is left out if it lies in a function that another removes. */
static void choose_contexts(Findings *findings)
{
    const LpOperationUses *uses = findings->uses;
    uint32_t count = uses->profile->contexts.count, *use_of = findings->use_of_context;
    for (uint32_t i = 0; i < count; i++)
        use_of[i] = LP_NONE;
    for (uint32_t i = 0; i < uses->table.count; i++) {
        if (!findings->judged[i].verdict.removes_function || !is_finding(findings, i))
            continue;
        LpUserLine function = ((const LpOperationUse *)lp_table_at(&uses->table, i))->line;
        for (uint32_t call = lp_first_call_from(uses, function); call != LP_NONE;
             call = lp_next_call_from(uses, function, call))
            use_of[call] = i;
    }

    bool *is_removed = lp_allocate(count, sizeof *is_removed);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t parent = context_at(uses->profile, i)->key.parent;
        if (parent != LP_NONE && is_removed[parent])
            use_of[i] = LP_NONE;
        is_removed[i] = use_of[i] != LP_NONE || (parent != LP_NONE && is_removed[parent]);
        if (!is_removed[i] && uses->begins_cost[i]) {
            uint32_t use = lp_table_find(&uses->table, &uses->entries->of_context[i]);
            use_of[i] = is_finding(findings, use) ? use : LP_NONE;
        }
        if (use_of[i] != LP_NONE)
            findings->judged[use_of[i]].counted_ns += uses->whole_ns[i];
    }
    lp_free(is_removed);
}

/* `below` is a context on the line's call path. */
static LpOwnLine as_own_line(const LpProfile *profile, LpUserLine line, uint32_t below)
{
    while (context_at(profile, below)->key.parent != line.context)
        below = context_at(profile, below)->key.parent;
    return (LpOwnLine){context_at(profile, line.context)->key.function, line.place,
                       .context = below};
}

/* A use's times are shared out among the contexts that it covers. The first takes its count. */
static LpProfileFinding finding_on_context(Findings *findings, uint32_t context)
{
    const LpOperationUses *uses = findings->uses;
    const LpOperationUse *use = lp_table_at(&uses->table, findings->use_of_context[context]);
    Judged *judged = &findings->judged[findings->use_of_context[context]];
    const LpUseVerdict *verdict = &judged->verdict;
    uint64_t count = judged->has_given_count ? 0 : verdict->count, ns = uses->whole_ns[context];
    judged->has_given_count = true;

    return (LpProfileFinding){
        .record = {.key = {.context = context,
                           .function = context_at(uses->profile, context)->key.function},
                   .calls = count,
                   .examined = count,
                   .wasteful = count,
                   .cost_ns = lp_share_of_time(verdict->cost_ns, ns, judged->counted_ns),
                   .saving_ns = lp_share_of_time(verdict->saving_ns, ns, judged->counted_ns)},
        .operation = use->row,
        .line_of_operation = as_own_line(uses->profile, verdict->line, context),
    };
}

void lp_add_operation_findings(const LpProfile *profile, const LpEntries *entries,
                               LpProfileFindings *added)
{
    LpOperationUses *uses = lp_find_operation_uses(profile, entries);
    uint32_t context_count = uses->profile->contexts.count;
    Findings findings = {uses, lp_allocate(uses->table.count, sizeof(Judged)), LP_TABLE_OF(Total),
                         lp_allocate(context_count, sizeof(uint32_t))};
    for (uint32_t i = 0; i < uses->table.count; i++)
        judge(&findings, i);
    choose_contexts(&findings);
    for (uint32_t i = 0; i < context_count; i++)
        if (findings.use_of_context[i] != LP_NONE)
            lp_add_profile_finding(added, finding_on_context(&findings, i));

    lp_free(findings.judged);
    lp_free(findings.use_of_context);
    lp_table_clear(&findings.totals);
    lp_operation_uses_free(uses);
}
