/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Takes words, numbers and texts from the parser's line. Texts are interned in the profile. Most of
   a large file is read here, so the common functions are inline.

   lp_at_end, lp_take and lp_take_word never set an error. lp_at_end also skips blanks. */
#ifndef LP_TOKENS_H
#define LP_TOKENS_H

#include "command/read/state.h"

bool lp_fail(LpParser *parser, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool lp_take_any_number(LpParser *parser, const char *what, uint64_t most, uint64_t *number);
bool lp_take_quoted(LpParser *parser, LpText *text);
LpText lp_take_rest(LpParser *parser);

static inline bool lp_is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static inline bool lp_at_end(LpParser *parser)
{
    while (lp_is_blank(*parser->at))
        parser->at++;
    return parser->at == parser->end;
}

static inline bool lp_take(LpParser *parser, const char *prefix)
{
    char *at = parser->at;
    while (*prefix && *at == *prefix)
        at++, prefix++;
    if (!*prefix)
        parser->at = at;
    return !*prefix;
}

static inline bool lp_take_word(LpParser *parser, const char *word)
{
    lp_at_end(parser);
    char *start = parser->at;
    if (lp_take(parser, word) && (parser->at == parser->end || lp_is_blank(*parser->at)))
        return true;
    parser->at = start;
    return false;
}

/* The same as lp_take_any_number, but quick for a decimal that is too short to overflow. */
static inline bool lp_take_number(LpParser *parser, const char *what, uint64_t most,
                                  uint64_t *number)
{
    enum { SAFE_DIGITS = 19 };
    char *start = parser->at + (*parser->at == ' '), *at = start;
    uint64_t value = 0;
    for (unsigned digit; (digit = (unsigned)(*at - '0')) < 10; at++)
        value = value * 10 + digit;
    if (at == start || at - start > SAFE_DIGITS || value > most ||
        (*at != ' ' && at != parser->end && *at != ')' && *at != ','))
        return lp_take_any_number(parser, what, most, number);
    parser->at = at;
    *number = value;
    return true;
}

static inline bool lp_take_id(LpParser *parser, uint32_t *id)
{
    uint64_t number = 0;
    bool taken = lp_take_number(parser, "an id", UINT32_MAX, &number);
    *id = (uint32_t)number;
    return taken;
}

/* Adds a figure to the running sum for its kind of record, and fails if that sum reaches 2^62. */
static inline bool lp_count_figure(LpParser *parser, LpRecordKind kind, uint64_t figure)
{
    uint64_t *sum = &parser->reader->figure_sums[kind];
    if (figure >= (UINT64_C(1) << 62) - *sum)
        return lp_fail(parser, "the figures add up to more than the limit of 2^62");
    *sum += figure;
    return true;
}

/* Counts each event of a cost with lp_count_figure, and adds the cost to the part's own sum. */
static inline bool lp_count_cost(LpParser *parser, LpRecordKind kind, LpCost cost)
{
    lp_cost_add(&parser->part.costs[kind], cost);
    for (LpEvent event = 0; event < LP_EVENTS; event++)
        if (!lp_count_figure(parser, kind, cost.of[event]))
            return false;
    return true;
}

#endif
