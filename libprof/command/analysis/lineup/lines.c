/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/lineup/lines.h"

#include "common/base/sort.h"

typedef enum {
    SAME_CALLS = 1,
    SAME_COST = 2,
    SAME_OFFSET = 4, /* it is as many lines below the start of its function */
    SAME_RANK = 8,   /* it is, say, the second of its function's five lines in the table */
} Likeness;

/* The rounds of matching for edited source, most reliable first. The last round matches whatever is
   left in a function, in order of cost. */
static const unsigned likenesses[] = {
    SAME_CALLS | SAME_COST | SAME_OFFSET,
    SAME_CALLS | SAME_COST,
    SAME_CALLS | SAME_OFFSET,
    SAME_CALLS,
    SAME_RANK,
    0,
};

typedef struct {
    uint32_t rank, lines_in_function;
} Rank;

typedef struct {
    const LpLineup *lineup;
    const LpTable *lines;
    uint32_t *order; /* gives each item's line, costliest first */
    Rank *ranks;     /* by line */
} Matcher;

void lp_add_profile_line(LpTable *lines, const LpLineup *lineup, unsigned profile,
                         uint32_t function, LpPlace place, uint32_t route, uint64_t calls,
                         uint64_t cost)
{
    LpProfileLine wanted = {.key = {profile, lineup->names[profile][function], place, route}};
    LpProfileLine *line = lp_table_get(lines, &wanted.key);
    line->function = function;
    line->calls += calls;
    line->cost += cost;
}

void lp_add_lines_of_function(LpTable *lines, const LpLineup *lineup, LpText name)
{
    for (unsigned i = 0; i < lineup->count; i++) {
        const LpProfile *profile = lineup->profiles[i];
        uint64_t weight = lp_lineup_weight(lineup, i);
        LP_EACH (const LpPosition, position, &profile->positions) {
            uint32_t function = (uint32_t)position->key.function;
            uint64_t cost = lp_profile_metric(profile, position->self) * weight;
            if (lineup->names[i][function] == name)
                lp_add_profile_line(lines, lineup, i, function, position->key.place, 0, cost, cost);
        }
    }
}

typedef struct {
    struct {
        uint32_t profile;
        LpText function_name;
    } key;
    uint32_t count;
} LineCount;

static LineCount *count_of_function(LpTable *counts, const LpProfileLine *line)
{
    LineCount wanted = {.key = {line->key.profile, line->key.function_name}};
    return lp_table_get(counts, &wanted.key);
}

static bool is_further_down(const void *items, uint32_t left, uint32_t right)
{
    const LpProfileLine *lines = items;
    return lines[left].key.place.line > lines[right].key.place.line;
}

static Rank *rank_lines(const LpTable *lines)
{
    Rank *ranks = lp_allocate(lines->count, sizeof *ranks);
    LpTable counts = LP_TABLE_OF(LineCount);
    uint32_t *order = lp_sorted_order(lines->records, lines->count, is_further_down);
    for (uint32_t i = 0; i < lines->count; i++)
        ranks[order[i]].rank = ++count_of_function(&counts, lp_table_at(lines, order[i]))->count;
    for (uint32_t i = 0; i < lines->count; i++)
        ranks[i].lines_in_function = count_of_function(&counts, lp_table_at(lines, i))->count;
    lp_free(order);
    lp_table_clear(&counts);
    return ranks;
}

static const LpProfileLine *line_of(const Matcher *matcher, uint32_t item)
{
    return lp_table_at(matcher->lines, matcher->order[item]);
}

static unsigned profile_of(const void *matcher, uint32_t item)
{
    return line_of(matcher, item)->key.profile;
}

static bool describe_place(const void *context, uint32_t item, unsigned round, LpItemTraits *traits)
{
    (void)round;
    const Matcher *matcher = context;
    const LpProfileLine *line = line_of(matcher, item);
    const char *file =
        lp_profile_text(matcher->lineup->profiles[line->key.profile], line->key.place.file);
    *traits = (LpItemTraits){{line->key.function_name, line->key.place.line,
                              lp_hash_bytes(LP_HASH_START, file, lp_length(file))}};
    return true;
}

static bool describe_figures(const void *context, uint32_t item, unsigned round,
                             LpItemTraits *traits)
{
    const Matcher *matcher = context;
    const LpProfileLine *line = line_of(matcher, item);
    const LpProfile *profile = matcher->lineup->profiles[line->key.profile];
    uint32_t offset = line->key.place.line - lp_profile_function(profile, line->function)->line;
    unsigned likeness = likenesses[round];
    Rank rank = likeness & SAME_RANK ? matcher->ranks[matcher->order[item]] : (Rank){0};
    *traits = (LpItemTraits){{
        line->key.function_name,
        likeness & SAME_CALLS ? line->calls : 0,
        likeness & SAME_COST ? line->cost : 0,
        likeness & SAME_OFFSET ? offset : 0,
        rank.rank,
        rank.lines_in_function,
    }};
    return true;
}

LpTable lp_line_up_lines(const LpLineup *lineup, LpTable *lines, LpSourceHistory history)
{
    Matcher matcher = {lineup, lines, lp_largest_first(lines, offsetof(LpProfileLine, cost)),
                       rank_lines(lines)};
    bool is_edited = history == LP_EDITED_SOURCE;
    LpItemsToMatch input = {
        .count = lines->count,
        .rounds = is_edited ? LP_LENGTH(likenesses) : 1,
        .profile_of = profile_of,
        .describe = is_edited ? describe_figures : describe_place,
        .context = &matcher,
    };
    LpTable rows = lp_match_items(lineup, &input);
    for (uint32_t number = 0; number < rows.count; number++) {
        LpMatchedRow *row = lp_table_at(&rows, number);
        for (unsigned i = 0; i < lineup->count; i++) {
            if (row->of[i] == LP_NONE)
                continue;
            row->of[i] = matcher.order[row->of[i]];
            ((LpProfileLine *)lp_table_at(lines, row->of[i]))->row = number;
        }
    }
    lp_free(matcher.ranks);
    lp_free(matcher.order);
    return rows;
}
