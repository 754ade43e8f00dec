/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/finding_changes.h"

#include "command/analysis/lineup/findings.h"
#include "common/advice/wording.h"
#include "common/profile/labels.h"

static LpText take_text(LpTexts *texts, char *text)
{
    LpText kept = lp_intern(texts, text);
    lp_free(text);
    return kept;
}

static LpFindingChange describe(LpTexts *texts, const LpProfile *profile, const LpAdvice *advice)
{
    LpOwnLine line = advice->line;
    LpWriter where = {0};
    lp_write_advice_place(&where, profile, advice);
    lp_write_char(&where, '\0');
    return (LpFindingChange){
        .key.kind = lp_intern(texts, advice->kind_name),
        .key.caller = line.function == LP_NONE
                          ? LP_UNKNOWN
                          : lp_intern(texts, lp_function_name(profile, line.function)),
        .key.place = {lp_intern(texts, lp_profile_text(profile, line.place.file)), line.place.line},
        .key.subject = lp_intern(texts, lp_profile_text(profile, advice->grouping_subject)),
        .where = take_text(texts, where.bytes),
        .function = lp_intern(texts, lp_function_name(profile, advice->function)),
        .evidence = take_text(texts, lp_evidence_text(profile, advice)),
        .remedy = lp_intern(texts, lp_remedy(profile, advice)),
        .saving_ns = advice->saving_ns,
    };
}

static void add_change(LpTable *changes, LpFindingChange change)
{
    LpFindingChange *kept = lp_table_get(changes, &change.key);
    change.tests = kept->tests + 1;
    if (!kept->tests || lp_share_saved(&change) > lp_share_saved(kept))
        *kept = change;
    kept->tests = change.tests;
}

/* Flags the findings of one side that the other side has too. The caller frees the result. */
static bool *find_shared(const LpTable *rows, unsigned side, uint32_t count)
{
    bool *is_shared = lp_allocate(count, sizeof *is_shared);
    for (uint32_t i = 0; i < rows->count; i++) {
        const LpMatchedRow *row = lp_table_at(rows, i);
        if (row->of[LP_OLD] != LP_NONE && row->of[LP_NEW] != LP_NONE)
            is_shared[row->of[side]] = true;
    }
    return is_shared;
}

void lp_add_finding_changes(LpTable *changes, LpTexts *texts, const LpLineup *comparison,
                            LpText test)
{
    for (unsigned side = 0; side < LP_SIDES; side++)
        if (!lp_profile_estimated_ns(comparison->profiles[side]))
            return;
    LpAdviceList lists[LP_SIDES];
    for (unsigned side = 0; side < LP_SIDES; side++) {
        lists[side] = lp_gather_advice(comparison->profiles[side]);
        lp_show_all_advice(&lists[side]); /* one that was too small before is not new */
    }
    LpTable rows = lp_line_up_findings(comparison, lists);

    for (unsigned side = 0; side < LP_SIDES; side++) {
        const LpAdviceList *list = &lists[side];
        bool *is_shared = find_shared(&rows, side, list->count);
        for (uint32_t i = 0; i < list->count; i++) {
            /* Waits are measured, so they could come and go between two runs of one program. */
            if (is_shared[i] || !lp_is_notable(list, &list->items[i]) ||
                list->items[i].kind->saves_elapsed_time)
                continue;
            LpFindingChange change = describe(texts, comparison->profiles[side], &list->items[i]);
            change.key.side = side;
            change.test = test;
            change.total_ns = list->total_ns;
            add_change(changes, change);
        }
        lp_free(is_shared);
        lp_free(list->items);
    }
    lp_table_clear(&rows);
}
