/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/names/parts.h"

enum { LONGEST_IMPLIED_LIST = 32 };

static uint32_t add_part(LpParsedName *parsed, LpPartKind kind, uint32_t parent)
{
    if (parsed->count == parsed->capacity) {
        parsed->capacity = 2 * parsed->capacity + 16;
        parsed->parts = lp_reallocate(parsed->parts, parsed->capacity, sizeof *parsed->parts);
    }
    uint32_t part = parsed->count++;
    parsed->parts[part] = (LpPart){.kind = kind,
                                   .parent = parent,
                                   .depth = part ? parsed->parts[parent].depth + 1 : 0,
                                   .first = part,
                                   .previous = part,
                                   .is_shown = !part};
    return part;
}

static uint32_t add_nested(LpParsedName *parsed, LpPartKind kind, uint32_t parent)
{
    return add_part(parsed, parent ? parsed->parts[parent].kind : kind, parent);
}

static bool opens(const LpToken *token, char bracket)
{
    return token->type == LP_TOKEN_OPEN && lp_token_bracket(token) == bracket;
}

static uint32_t step_over(const LpToken *tokens, uint32_t at)
{
    return (tokens[at].type == LP_TOKEN_OPEN ? tokens[at].partner : at) + 1;
}

/* A bracket starts arguments or parameters if it directly follows a name. */
static bool opens_list(const LpToken *tokens, uint32_t at)
{
    if (!at || (!opens(&tokens[at], '<') && !opens(&tokens[at], '(')))
        return false;
    const LpToken *before = &tokens[at - 1];
    /* A list may also follow a type, as in `operator char*()`. Rust's &() is not such a list: it is
       a type, and stands inside other brackets. */
    bool after_type = (*before->text == '*' || *before->text == '&') && before->partner == LP_NONE;
    return before->type == LP_TOKEN_WORD || before->type == LP_TOKEN_TAG || tokens[at].size > 1 ||
           (before->type == LP_TOKEN_CLOSE && *before->text == '>') ||
           (after_type && lp_starts_with(tokens[at].text, "()"));
}

/* Returns the end of the qualifiers that start here, after a parameter list. */
static uint32_t skip_qualifiers(const LpToken *tokens, uint32_t at)
{
    while (tokens[at].type == LP_TOKEN_SPACE &&
           lp_token_is_listed(&tokens[at + 1], "const volatile restrict noexcept & "))
        at += lp_token_is(&tokens[at + 2], "&") ? 3 : 2;
    return at;
}

/* Returns the number of tokens in an opening such as `non-virtual thunk to `. */
static uint32_t skip_preamble(const LpToken *tokens)
{
    static const char *const preambles[] = {
        "non-virtual thunk to ",        "virtual thunk to ",      "covariant return thunk to ",
        "transaction clone for ",       "TLS init function for ", "TLS wrapper function for ",
        "global constructors keyed to "};
    uint32_t at = 0;
    for (size_t i = 0; i < LP_LENGTH(preambles); i++)
        if (lp_starts_with(tokens->text, preambles[i]))
            while (tokens[at].text < tokens->text + lp_length(preambles[i]))
                at++;
    return at;
}

/* Returns the token where the function's own name starts, after any return type, or LP_NONE if the
   text is not a function's name. */
static uint32_t find_path(LpParsedName *parsed, uint32_t start)
{
    const LpToken *tokens = parsed->tokens.at;
    uint32_t path = start, end = parsed->tokens.body_count;
    bool is_path = true, is_template = false, in_conversion = false, after_parameters = false;
    for (uint32_t at = start, next; at < end; at = next) {
        const LpToken *token = &tokens[at];
        next = step_over(tokens, at);
        if (after_parameters && token->type != LP_TOKEN_SCOPE)
            is_path = false;
        after_parameters = opens(token, '(') && opens_list(tokens, at);
        if (after_parameters) {
            is_path &= !lp_is_digit(*token[1].text);
            in_conversion = false;
            parsed->has_parameters = true;
            next = skip_qualifiers(tokens, next);
        } else if (opens(token, '<')) {
            is_template = true;
            is_path &=
                at > start || tokens[next].type == LP_TOKEN_SCOPE || opens_list(tokens, next);
        } else if (token->type == LP_TOKEN_CONVERSION || in_conversion) {
            in_conversion = true;
        } else if (token->type == LP_TOKEN_SPACE) {
            path = next;
            is_path = true;
            is_template = parsed->has_parameters = false;
        } else if (token->type == LP_TOKEN_OTHER || token->type == LP_TOKEN_COMMA ||
                   (token->type == LP_TOKEN_OPEN && !opens(token, '{'))) {
            is_path = false;
        }
    }
    /* Only a template's demangled name includes a return type. Any other text with spaces is
       prose. */
    return is_path && (path == start || (is_template && parsed->has_parameters)) ? path : LP_NONE;
}

/* Whether `basic_` starts a class for which std has an alias without that prefix, such as
   std::string. */
static bool starts_alias(const LpToken *tokens, uint32_t at)
{
    static const char *const words[] = {"char", "char_traits", "char", "allocator", "char"};
    uint32_t scope = at && tokens[at - 1].type == LP_TOKEN_INLINE ? at - 1 : at, count = 0;
    if (scope < 2 || !lp_token_is(&tokens[at], "basic_") ||
        !lp_token_is(&tokens[scope - 2], "std") || tokens[at + 1].type != LP_TOKEN_WORD ||
        !opens(&tokens[at + 2], '<') || tokens[at + 2].partner - at > LONGEST_IMPLIED_LIST)
        return false;
    for (uint32_t i = at + 3; i < tokens[at + 2].partner; i++)
        if (tokens[i].type == LP_TOKEN_WORD && !lp_token_is(&tokens[i], "std") &&
            (count == LP_LENGTH(words) || !lp_token_is(&tokens[i], words[count++])))
            return false;
    return true;
}

/* Rust's <a::Type as Trait>::f reads well as a::Type::f, but <T as Trait>::f and <&[u8]>::f do not.
 */
static void mark_traits(LpParsedName *parsed)
{
    LpToken *tokens = parsed->tokens.at;
    uint32_t count = 0;
    while (opens(&tokens[count], '<') && tokens[count].size == 1)
        count++;
    if (!count || tokens[count].type != LP_TOKEN_WORD ||
        (tokens[count + 1].type != LP_TOKEN_SCOPE && tokens[count + 1].type != LP_TOKEN_HASH))
        return;
    parsed->trait_count = count;
    for (uint32_t open = 0; open < count; open++) {
        uint32_t at = open + 1;
        while (at < tokens[open].partner && !lp_starts_with(tokens[at].text, " as "))
            at = step_over(tokens, at);
        LpPartKind kind = at < tokens[open].partner ? LP_PART_TRAIT : LP_PART_TAG;
        tokens[open].part = tokens[at].part = add_part(parsed, kind, 0);
    }
}

/* Returns the kind of part that the token is by itself, or LP_PART_CORE. */
static LpPartKind own_kind(const LpToken *token)
{
    static const LpPartKind kinds[LP_TOKEN_END] = {
        [LP_TOKEN_INLINE] = LP_PART_INLINE,   [LP_TOKEN_TAG] = LP_PART_TAG,
        [LP_TOKEN_HASH] = LP_PART_HASH,       [LP_TOKEN_CLONE] = LP_PART_CLONE,
        [LP_TOKEN_VARIANT] = LP_PART_VARIANT,
    };
    return kinds[token->type];
}

/* Gives the closing bracket to its part, and returns the part that goes on after it. */
static uint32_t close_group(LpParsedName *parsed, uint32_t *at, uint32_t current)
{
    LpToken *tokens = parsed->tokens.at, *close = &tokens[*at], *open = &tokens[close->partner];
    if (!open->is_punctuation) {
        close->part = open->part;
        return close->partner < parsed->trait_count ? 0 : current;
    }
    close->part = current;
    close->is_punctuation = parsed->parts[current].is_last = true;
    uint32_t end = *close->text == ')' ? skip_qualifiers(tokens, *at + 1) : *at + 1;
    if (end > *at + 1) {
        uint32_t qualifier = add_part(parsed, LP_PART_QUALIFIER, current);
        while (*at + 1 < end)
            tokens[++*at].part = qualifier;
    }
    return parsed->parts[current].parent;
}

static void assign_parts(LpParsedName *parsed, uint32_t start, uint32_t end, uint32_t current)
{
    LpToken *tokens = parsed->tokens.at;
    for (uint32_t at = start; at < end; at++) {
        LpToken *token = &tokens[at];
        if (starts_alias(tokens, at))
            token->type = LP_TOKEN_INLINE;
        if (token->type == LP_TOKEN_CLOSE) {
            current = close_group(parsed, &at, current);
        } else if (token->part) { /* mark_traits has already given this token its part. */
            current = token->type == LP_TOKEN_SPACE ? token->part : current;
        } else if (own_kind(token)) {
            token->part = add_part(parsed, own_kind(token), current);
        } else if (opens_list(tokens, at)) {
            LpPartKind kind = opens(token, '<') ? LP_PART_ARGUMENT : LP_PART_PARAMETER;
            token->part = current = add_nested(parsed, kind, current);
            token->is_punctuation = true;
            if (at >= 2 && token[-2].type == LP_TOKEN_INLINE && *token[-2].text == 'b')
                parsed->parts[current].kind = LP_PART_IMPLIED;
        } else if (token->type == LP_TOKEN_COMMA && token->partner != LP_NONE &&
                   tokens[token->partner].is_punctuation) {
            LpPart previous = parsed->parts[current];
            token->part = add_part(parsed, previous.kind, previous.parent);
            token->is_punctuation = true;
            parsed->parts[token->part].first = previous.first;
            parsed->parts[token->part].previous = current;
            current = token->part;
        } else {
            token->part = current;
        }
    }
}

/* Whether the name is words joined by dots, such as a C function's OpenMP body or a static local.
   Such a name may have clone suffixes too. */
static bool is_dotted_symbol(const LpTokens *tokens)
{
    for (uint32_t at = 0; at < tokens->body_count; at++)
        if (tokens->at[at].type != LP_TOKEN_WORD && tokens->at[at].type != LP_TOKEN_SCOPE &&
            !lp_token_is(&tokens->at[at], "."))
            return false;
    return true;
}

void lp_parse_name(LpParsedName *parsed, const char *name)
{
    bool is_paired = lp_tokenize(&parsed->tokens, name);
    const LpTokens *tokens = &parsed->tokens;
    parsed->count = parsed->trait_count = 0;
    parsed->has_parameters = false;
    add_part(parsed, LP_PART_CORE, 0);
    uint32_t start = parsed->preamble_count = skip_preamble(tokens->at);
    uint32_t path = is_paired ? find_path(parsed, start) : LP_NONE;
    if (path == LP_NONE) {
        /* A compiler's suffix is recognised even if the rest of the name is not understood. */
        const LpToken *suffix = &tokens->at[tokens->body_count];
        parsed->has_parameters = false;
        if (is_dotted_symbol(tokens) || *suffix->text == ' ' || suffix->type == LP_TOKEN_HASH)
            assign_parts(parsed, tokens->body_count, tokens->count, 0);
        return;
    }
    if (path > start)
        assign_parts(parsed, start, path, add_part(parsed, LP_PART_RESULT, 0));
    else
        mark_traits(parsed);
    assign_parts(parsed, path, tokens->count, 0);
}

void lp_parsed_name_free(LpParsedName *parsed)
{
    lp_free(parsed->tokens.at);
    lp_free(parsed->parts);
}
