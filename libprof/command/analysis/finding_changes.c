/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/finding_changes.h"

#include "common/advice/wording.h"
#include "common/profile/labels.h"

typedef enum { SAME_CALLER = 1, SAME_FUNCTION = 2, SAME_CALLS = 4, SAME_SUBJECT = 8 } Likeness;

/* The ways to match an old finding with a new one of its kind, most reliable first. None uses the
   line, which moves. Waste is not cured by moving it, or by calling another function for it. */
static const unsigned likenesses[] = {
    SAME_CALLER | SAME_FUNCTION | SAME_CALLS,
    SAME_CALLER | SAME_FUNCTION,
    SAME_SUBJECT,
    SAME_FUNCTION | SAME_CALLS,
    SAME_CALLER,
};

typedef struct {
    const LpComparison *comparison;
    LpAdviceList lists[LP_SIDES];
    bool *is_paired[LP_SIDES]; /* by finding */
} Pairing;

/* The findings that look alike and have no partner yet. */
typedef struct {
    struct {
        uint64_t kind, calls, subject_hash;
        LpText caller, function;
    } key;
    uint32_t count[LP_SIDES], taken[LP_SIDES];
} Group;

/* Returns NULL for a finding that takes no part in this round. */
static Group *group_of(LpTable *groups, const Pairing *pairing, unsigned side, uint32_t index,
                       unsigned likeness)
{
    const LpComparison *comparison = pairing->comparison;
    const LpAdvice *advice = &pairing->lists[side].items[index];
    if (pairing->is_paired[side][index] ||
        (likeness & SAME_SUBJECT && advice->grouping_subject == LP_UNKNOWN))
        return NULL;
    const char *subject = lp_profile_text(comparison->profiles[side], advice->grouping_subject);
    Group wanted = {.key = {.kind = (uintptr_t)advice->kind}};
    if (likeness & SAME_CALLS)
        wanted.key.calls = lp_divide_rounded(advice->calls, comparison->runs[side]);
    if (likeness & SAME_SUBJECT)
        wanted.key.subject_hash = lp_hash_bytes(LP_HASH_START, subject, lp_length(subject));
    if (likeness & SAME_CALLER && advice->line.function != LP_NONE)
        wanted.key.caller = comparison->names[side][advice->line.function];
    if (likeness & SAME_FUNCTION)
        wanted.key.function = comparison->names[side][advice->function];
    return lp_table_get(groups, &wanted.key);
}

/* Where one side has more of a group, its smallest savings are left over. */
static void pair(Pairing *pairing, unsigned likeness)
{
    LpTable groups = LP_TABLE_OF(Group);
    for (unsigned side = 0; side < LP_SIDES; side++) {
        for (uint32_t i = 0; i < pairing->lists[side].count; i++) {
            Group *group = group_of(&groups, pairing, side, i, likeness);
            if (group)
                group->count[side]++;
        }
    }
    for (unsigned side = 0; side < LP_SIDES; side++) {
        for (uint32_t i = 0; i < pairing->lists[side].count; i++) {
            Group *group = group_of(&groups, pairing, side, i, likeness);
            if (group && group->taken[side]++ < group->count[!side])
                pairing->is_paired[side][i] = true;
        }
    }
    lp_table_clear(&groups);
}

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

void lp_add_finding_changes(LpTable *changes, LpTexts *texts, const LpComparison *comparison,
                            LpText test)
{
    Pairing pairing = {comparison, .lists = {{0}}};
    for (unsigned side = 0; side < LP_SIDES; side++)
        if (!lp_profile_estimated_ns(comparison->profiles[side]))
            return;
    for (unsigned side = 0; side < LP_SIDES; side++) {
        pairing.lists[side] = lp_gather_advice(comparison->profiles[side]);
        pairing.is_paired[side] = lp_allocate(pairing.lists[side].count, sizeof(bool));
    }
    for (size_t i = 0; i < LP_LENGTH(likenesses); i++)
        pair(&pairing, likenesses[i]);

    for (unsigned side = 0; side < LP_SIDES; side++) {
        const LpAdviceList *list = &pairing.lists[side];
        for (uint32_t i = 0; i < list->count && lp_is_notable(list, &list->items[i]); i++) {
            if (pairing.is_paired[side][i])
                continue;
            LpFindingChange change = describe(texts, comparison->profiles[side], &list->items[i]);
            change.key.side = side;
            change.test = test;
            change.total_ns = list->total_ns;
            add_change(changes, change);
        }
        lp_free(pairing.is_paired[side]);
        lp_free(list->items);
    }
}
