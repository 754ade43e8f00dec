/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tests whether a short name, such as vector<...>::push_back, can stand for a full name. It reads
   the full name once, as a nondeterministic automaton would, and tracks every offset in the short
   name that the text so far could have reached. */
#include "common/names/abbreviation.h"

#include "common/names/parts.h"

enum { DOTS = 3, LONGEST = 400 };

typedef struct {
    bool at[LONGEST + 1];
} Offsets;

typedef struct {
    const char *text;
    size_t size;
    Offsets after_dots; /* `...` stands for any text, so these stay reached */
} Pattern;

static void join(const Pattern *pattern, Offsets *into, const Offsets *from)
{
    for (size_t i = 0; i <= pattern->size; i++)
        into->at[i] |= from->at[i];
}

static void enter_dots(Pattern *pattern, Offsets *reached)
{
    join(pattern, reached, &pattern->after_dots);
    for (size_t i = 0; i + DOTS <= pattern->size; i++)
        if (reached->at[i] && lp_starts_with(pattern->text + i, "..."))
            reached->at[i + DOTS] = pattern->after_dots.at[i + DOTS] = true;
}

static void read_byte(Pattern *pattern, Offsets *reached, char byte)
{
    for (size_t i = pattern->size; i; i--)
        reached->at[i] = reached->at[i - 1] && pattern->text[i - 1] == byte;
    reached->at[0] = false;
    enter_dots(pattern, reached);
}

/* If the tokens from `at` on start with a stretch that a short name may omit, returns the token
   after that stretch. Otherwise returns 0. */
static uint32_t after_optional(const LpParsedName *parsed, uint32_t at)
{
    const LpToken *tokens = parsed->tokens.at, *token = &tokens[at];
    LpPartKind kind = parsed->parts[token->part].kind;
    if (token->is_punctuation)
        return token->type == LP_TOKEN_OPEN ? token->partner + 1 : 0;
    bool is_fixed = kind == LP_PART_CORE || kind == LP_PART_ARGUMENT || kind == LP_PART_PARAMETER;
    if (!is_fixed || lp_starts_with(token->text, " >"))
        return at + 1;
    uint32_t scope = at + 1 + (token[1].type == LP_TOKEN_HASH);
    return token->type == LP_TOKEN_WORD && tokens[scope].type == LP_TOKEN_SCOPE ? scope + 1 : 0;
}

/* This quick test rejects most names, so that they need not be parsed. */
static bool has_bytes_in_order(const char *text, size_t size, const char *full)
{
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '.')
            continue;
        while (*full && *full != text[i])
            full++;
        if (!*full++)
            return false;
    }
    return true;
}

static bool matches(const char *text, size_t size, const char *full)
{
    if (!size || size > LONGEST || !has_bytes_in_order(text, size, full))
        return false;
    Pattern pattern = {text, .size = size};
    LpParsedName parsed = {0};
    lp_parse_name(&parsed, full);
    uint32_t count = parsed.tokens.count;
    Offsets *before = lp_allocate(count + 1, sizeof *before); /* for each token */
    before[0].at[0] = true;
    for (uint32_t at = 0; at < count; at++) {
        const LpToken *token = &parsed.tokens.at[at];
        Offsets *reached = &before[at];
        enter_dots(&pattern, reached);
        uint32_t after = after_optional(&parsed, at);
        if (after)
            join(&pattern, &before[after], reached);
        for (uint32_t i = 1; i <= token->size; i++) {
            read_byte(&pattern, reached, token->text[i - 1]);
            if (i == token->size || token->type == LP_TOKEN_HASH)
                join(&pattern, &before[at + 1], reached);
        }
    }
    enter_dots(&pattern, &before[count]);
    bool is_match = before[count].at[size];
    lp_free(before);
    lp_parsed_name_free(&parsed);
    return is_match;
}

/* Matches a short name such as `f [...Left, int>...]`. The title before the brackets is the end of
   the name's core. */
static bool matches_excerpt(const char *brief, size_t size, const char *full)
{
    if (!size || brief[size - 1] != ']')
        return false;
    for (size_t at = 1; at + 3 < size; at++) {
        if (!lp_starts_with(brief + at, " [") || !matches(brief + at + 2, size - at - 3, full))
            continue;
        LpWriter title = {0};
        lp_write(&title, "...");
        lp_write_bytes(&title, brief, at);
        lp_write_bytes(&title, "...", sizeof "...");
        bool is_match = matches(title.bytes, title.size - 1, full);
        lp_free(title.bytes);
        if (is_match)
            return true;
    }
    return false;
}

bool lp_abbreviates(const char *brief, const char *full)
{
    size_t size = lp_length(brief), stem = size;
    while (stem && lp_is_digit(brief[stem - 1]))
        stem--;
    bool is_numbered = stem < size && stem > 2 && lp_starts_with(brief + stem - 2, " #");
    return matches(brief, size, full) || matches_excerpt(brief, size, full) ||
           (is_numbered && matches(brief, stem - 2, full));
}
