/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/lineup/findings.h"

typedef enum { SAME_CALLER = 1, SAME_FUNCTION = 2, SAME_CALLS = 4, SAME_SUBJECT = 8 } Likeness;

/* The rounds in which findings of one kind are matched, most reliable first. No round uses the line
   number, which edits change. The last two keep waste from looking cured when it has only moved to
   another caller, or when its caller uses another library function. */
static const unsigned likenesses[] = {
    SAME_CALLER | SAME_FUNCTION | SAME_CALLS,
    SAME_CALLER | SAME_FUNCTION,
    SAME_SUBJECT,
    SAME_FUNCTION | SAME_CALLS,
    SAME_CALLER,
};

typedef struct {
    unsigned profile;
    uint32_t index; /* in that profile's list */
} Item;

typedef struct {
    const LpLineup *lineup;
    const LpAdviceList *lists;
    Item *items; /* each list in its order, so that the smallest savings stay unmatched */
} Matcher;

static unsigned profile_of(const void *context, uint32_t item)
{
    return ((const Matcher *)context)->items[item].profile;
}

static bool describe(const void *context, uint32_t item, unsigned round, LpItemTraits *traits)
{
    const Matcher *matcher = context;
    const LpLineup *lineup = matcher->lineup;
    unsigned profile = matcher->items[item].profile, likeness = likenesses[round];
    const LpAdvice *advice = &matcher->lists[profile].items[matcher->items[item].index];
    if (likeness & SAME_SUBJECT && advice->grouping_subject == LP_UNKNOWN)
        return false;
    const char *subject = lp_profile_text(lineup->profiles[profile], advice->grouping_subject);
    const LpText *names = lineup->names[profile];
    uint32_t caller = advice->line.function;
    *traits = (LpItemTraits){{
        (uintptr_t)advice->kind,
        likeness & SAME_CALLS ? lp_mean_of_runs(lineup, profile, advice->calls) : 0,
        likeness & SAME_SUBJECT ? lp_hash_bytes(LP_HASH_START, subject, lp_length(subject)) : 0,
        likeness & SAME_CALLER && caller != LP_NONE ? names[caller] : 0,
        likeness & SAME_FUNCTION ? names[advice->function] : 0,
    }};
    return true;
}

LpTable lp_line_up_findings(const LpLineup *lineup, const LpAdviceList lists[])
{
    uint32_t count = 0;
    for (unsigned profile = 0; profile < lineup->count; profile++)
        count += lists[profile].count;
    Matcher matcher = {lineup, lists, lp_allocate(count, sizeof(Item))};
    Item *next = matcher.items;
    for (unsigned profile = 0; profile < lineup->count; profile++)
        for (uint32_t i = 0; i < lists[profile].count; i++)
            *next++ = (Item){profile, i};

    LpItemsToMatch input = {count, LP_LENGTH(likenesses), profile_of, describe, &matcher};
    LpTable rows = lp_match_items(lineup, &input);
    for (uint32_t number = 0; number < rows.count; number++) {
        LpMatchedRow *row = lp_table_at(&rows, number);
        for (unsigned profile = 0; profile < lineup->count; profile++)
            if (row->of[profile] != LP_NONE)
                row->of[profile] = matcher.items[row->of[profile]].index;
    }
    lp_free(matcher.items);
    return rows;
}
