/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/names/tokens.h"

enum { HASH_DIGITS = 16, FEWEST_CRATE_DIGITS = 8, LONGEST_LISTED = 40 };

static bool is_word_byte(char byte)
{
    return lp_is_digit(byte) || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || byte == '_' ||
           byte == '$' || byte == '\\' || byte == '\'' || (byte & 0x80);
}

static size_t word_size(const char *at)
{
    size_t size = 0;
    while (is_word_byte(at[size]))
        size++;
    return size;
}

static size_t hex_size(const char *at)
{
    size_t size = 0;
    while (lp_is_digit(at[size]) || (at[size] >= 'a' && at[size] <= 'f'))
        size++;
    return size;
}

/* Returns the size of the first of the choices that `at` starts with, or 0. Each ends in a tab. */
static size_t prefix_size(const char *at, const char *choices)
{
    while (*choices) {
        size_t size = 0;
        while (choices[size] != '\t' && choices[size] == at[size])
            size++;
        if (choices[size] == '\t')
            return size;
        while (*choices++ != '\t')
            continue;
    }
    return 0;
}

bool lp_token_is(const LpToken *token, const char *text)
{
    return lp_starts_with(token->text, text) && lp_length(text) == token->size;
}

bool lp_token_is_listed(const LpToken *token, const char *list)
{
    char word[LONGEST_LISTED + 1];
    size_t size = token->size < LONGEST_LISTED ? token->size : LONGEST_LISTED;
    __builtin_memcpy(word, token->text, size);
    word[size] = '\0';
    return lp_is_listed(word, list);
}

static size_t number_suffixes_size(const char *at)
{
    const char *end = at;
    while (*end == '.' && lp_is_digit(end[1]))
        for (end++; lp_is_digit(*end);)
            end++;
    return (size_t)(end - at);
}

/* Returns the size of a clone suffix such as .isra.0, or 0. A word that could be the name of a Go
   function, such as .part, counts only if a number follows it. */
static size_t clone_size(const char *at)
{
    size_t size = prefix_size(at, ".cold\t.isra\t.constprop\t.localalias\t.lto_priv\t.argprom\t"
                                  ".argelim\t.retelim\t");
    if (!size) {
        size = prefix_size(at, ".part\t.llvm\t.__uniq\t.specialized\t.clone\t");
        if (!number_suffixes_size(at + size))
            return 0;
    }
    return size + number_suffixes_size(at + size);
}

static size_t dotted_size(const char *at)
{
    size_t size = 0;
    while (is_word_byte(at[size]) || at[size] == '.')
        size++;
    return size;
}

/* Returns the suffix that starts here, whose size is 0 if there is none. */
static LpToken suffix_at(const char *at)
{
    LpToken token = {.text = at, .type = LP_TOKEN_CLONE};
    if (*at == '.') {
        token.size = is_word_byte(at[1]) && !lp_is_digit(at[1]) ? clone_size(at) : 0;
    } else if (lp_starts_with(at, "::h") && hex_size(at + 3) == HASH_DIGITS) {
        token.type = LP_TOKEN_HASH;
        token.size = 3 + HASH_DIGITS + number_suffixes_size(at + 3 + HASH_DIGITS);
    } else if (lp_starts_with(at, " [clone .")) {
        const char *inside = at + lp_length(" [clone "), *end = inside + dotted_size(inside);
        token.size = *end == ']' ? end + 1 - at : 0;
        if (!clone_size(inside))
            token.type = LP_TOKEN_VARIANT;
    } else if (*at == '@') {
        const char *version = at + 1 + (at[1] == '@'), *end = version + dotted_size(version);
        token.type = LP_TOKEN_VARIANT;
        token.size = *version >= 'A' && *version <= 'Z' && lp_is_digit(end[-1]) ? end - at : 0;
    }
    return token;
}

/* Returns the start of the run of suffixes that ends the name. */
static const char *find_suffixes(const char *name)
{
    const char *body_end = name + (*name != '\0');
    for (const char *at = body_end; *at;) {
        uint32_t size = suffix_at(at).size;
        at += size ? size : 1;
        if (!size)
            body_end = at;
    }
    return body_end;
}

static LpToken word_at(const char *at)
{
    LpToken token = {.text = at, .size = word_size(at), .type = LP_TOKEN_WORD};
    const char *rest = at + token.size;
    if (lp_token_is(&token, "operator")) {
        size_t size = prefix_size(rest, "()\t[]\t<=>\t<<=\t>>=\t->*\t<<\t>>\t<=\t>=\t==\t!=\t&&\t"
                                        "||\t++\t--\t->\t+=\t-=\t*=\t/=\t%=\t&=\t|=\t^=\t<\t>\t+\t"
                                        "-\t*\t/\t%\t&\t|\t^\t~\t!\t=\t,\t");
        if (!size && (size = prefix_size(rest, "\"\" \t\"\"\t")))
            size += word_size(rest + size);
        if (!size && *rest == ' ') {
            size = prefix_size(rest, " new[]\t delete[]\t new\t delete\t co_await\t");
            if (!size || is_word_byte(rest[size]))
                size = 1, token.type = LP_TOKEN_CONVERSION;
        }
        token.size += size;
    } else if (*at == '_' && lp_starts_with(rest, "::") &&
               lp_token_is_listed(&token, "__cxx11 __1 __2 __ndk1 __Cr _V2 __n4861 __fs ")) {
        token.size += 2;
        token.type = LP_TOKEN_INLINE;
    }
    return token;
}

static LpToken sized(const char *at, size_t size, LpTokenType type)
{
    return (LpToken){.text = at, .size = size, .type = type};
}

/* `before` is the byte before the token, and `open` the innermost open bracket. */
static LpToken token_at(const char *at, char before, char open)
{
    size_t size;
    switch (*at) {
    case ':':
        if (at[1] != ':')
            return sized(at, 1, LP_TOKEN_OTHER);
        return at[2] == '<' ? sized(at, 3, LP_TOKEN_OPEN) : sized(at, 2, LP_TOKEN_SCOPE);
    case ' ':
        return before == '<' && at[1] == '<' ? sized(at, 2, LP_TOKEN_OPEN)
                                             : sized(at, 1, LP_TOKEN_SPACE);
    case ',':
        return sized(at, 1 + (at[1] == ' '), LP_TOKEN_COMMA);
    case '-':
        return sized(at, 1 + (at[1] == '>'), LP_TOKEN_OTHER);
    case '<': /* Template arguments may hold comparisons, such as (N)<(8). */
        if (before == ')' || at[1] == '=')
            return sized(at, 1 + (at[1] == '<'), LP_TOKEN_OTHER);
        return sized(at, 1, LP_TOKEN_OPEN);
    case '>':
        if (before == ')' && lp_starts_with(at, ">>("))
            return sized(at, 2, LP_TOKEN_OTHER);
        return sized(at, 1, open == '<' && at[1] != '=' ? LP_TOKEN_CLOSE : LP_TOKEN_OTHER);
    case '(':
        size = prefix_size(at, "(anonymous namespace)::\t");
        return size ? sized(at, size, LP_TOKEN_TAG) : sized(at, 1, LP_TOKEN_OPEN);
    case '[':
        if (lp_starts_with(at, "[abi:") && at[5 + (size = word_size(at + 5))] == ']')
            return sized(at, size + 6, LP_TOKEN_TAG);
        size = hex_size(at + 1);
        if (is_word_byte(before) && size >= FEWEST_CRATE_DIGITS &&
            lp_starts_with(at + 1 + size, "]::"))
            return sized(at, size + 2, LP_TOKEN_HASH);
        return sized(at, 1, LP_TOKEN_OPEN);
    case '~':
        size = word_size(at + 1);
        return sized(at, size + 1, size ? LP_TOKEN_WORD : LP_TOKEN_OTHER);
    case '{':
        return sized(at, 1, LP_TOKEN_OPEN);
    case ')':
    case ']':
    case '}':
        return sized(at, 1, LP_TOKEN_CLOSE);
    default:
        return is_word_byte(*at) ? word_at(at) : sized(at, 1, LP_TOKEN_OTHER);
    }
}

static void append(LpTokens *tokens, LpToken token)
{
    if (tokens->count == tokens->capacity) {
        tokens->capacity = 2 * tokens->capacity + 64;
        tokens->at = lp_reallocate(tokens->at, tokens->capacity, sizeof *tokens->at);
    }
    tokens->at[tokens->count++] = token;
}

static char open_bracket(const LpTokens *tokens, uint32_t open)
{
    return open == LP_NONE ? '\0' : lp_token_bracket(&tokens->at[open]);
}

/* Pairs the last token with its opening bracket. While a bracket is still open, its `partner` is
   the open bracket around it. */
static bool close_bracket(LpTokens *tokens, uint32_t *open)
{
    LpToken *close = &tokens->at[tokens->count - 1];
    for (; *close->text != '>' && open_bracket(tokens, *open) == '<';
         *open = tokens->at[*open].partner)
        tokens->at[*open].type = LP_TOKEN_OTHER; /* The < was a comparison. */
    char bracket = open_bracket(tokens, *open);
    if (*close->text != (bracket == '(' ? ')' : bracket + 2))
        return false;
    close->partner = *open;
    *open = tokens->at[close->partner].partner;
    tokens->at[close->partner].partner = tokens->count - 1;
    return true;
}

/* The prefix `basic_` is a token of its own, so that the parser can hide it. */
static bool is_basic_template(const char *at)
{
    return lp_starts_with(at, "basic_") && lp_starts_with(at + word_size(at), "<char");
}

bool lp_tokenize(LpTokens *tokens, const char *name)
{
    const char *at = name, *body_end = find_suffixes(name);
    uint32_t open = LP_NONE;
    bool is_paired = true;
    for (tokens->count = 0; at < body_end;) {
        char before = at > name ? at[-1] : '\0';
        if (before == ')' && tokens->at[tokens->count - 1].type == LP_TOKEN_WORD)
            before = '_'; /* The ) ends operator(), and not an expression. */
        LpToken token = token_at(at, before, open_bracket(tokens, open));
        if (is_basic_template(at) && !is_word_byte(before))
            token.size = lp_length("basic_");
        if (token.size > (size_t)(body_end - at))
            token = sized(at, (size_t)(body_end - at), LP_TOKEN_OTHER);
        token.partner = open;
        append(tokens, token);
        at += token.size;
        if (token.type == LP_TOKEN_OPEN)
            open = tokens->count - 1;
        else if (token.type == LP_TOKEN_CLOSE)
            is_paired &= close_bracket(tokens, &open);
    }
    for (tokens->body_count = tokens->count; *at; at += tokens->at[tokens->count - 1].size)
        append(tokens, suffix_at(at));
    append(tokens, sized(at, 0, LP_TOKEN_END));
    tokens->count--;
    return is_paired && open == LP_NONE;
}
