/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes the parts of a name that were chosen. */
#include "common/names/parts.h"

enum { SHORT_HASH_SIZE = 9, TERSE_NAMES = 2 };

void lp_show_part(LpParsedName *parsed, uint32_t part)
{
    for (; !parsed->parts[part].is_shown; part = parsed->parts[part].parent) {
        parsed->parts[part].is_shown = true;
        parsed->parts[parsed->parts[part].first].is_list_shown = true;
    }
}

static void write_punctuation(LpWriter *out, const LpParsedName *parsed, const LpToken *token)
{
    const LpPart *part = &parsed->parts[token->part];
    bool follows_text = token->type == LP_TOKEN_OPEN || parsed->parts[part->previous].is_shown;
    if (!parsed->parts[part->first].is_list_shown)
        return;
    if (token->type == LP_TOKEN_CLOSE || follows_text || part->is_shown)
        lp_write_bytes(out, token->text, token->size);
    if (token->type != LP_TOKEN_CLOSE && follows_text && !part->is_shown)
        lp_write(out, "...");
}

/* Says whether the token is a namespace or the `::` after one. The name before a closure stays. */
static bool is_namespace(const LpToken *tokens, uint32_t at)
{
    uint32_t word = at && tokens[at].type == LP_TOKEN_SCOPE ? at - 1 : at;
    if (word && word < at && tokens[word].type == LP_TOKEN_HASH)
        word--;
    if (tokens[word].type != LP_TOKEN_WORD)
        return false;
    const LpToken *scope = &tokens[word + 1 + (tokens[word + 1].type == LP_TOKEN_HASH)];
    return scope->type == LP_TOKEN_SCOPE && *scope[1].text != '{' && *scope[1].text != '$';
}

/* Returns the token where the last names of the core start. */
static uint32_t terse_start(const LpTokens *tokens)
{
    unsigned names = 0;
    for (uint32_t at = tokens->count; at--;) {
        const LpToken *token = &tokens->at[at];
        if (!token->part && token->type == LP_TOKEN_SCOPE && *token[1].text != '{' &&
            ++names == TERSE_NAMES)
            return at;
    }
    return 0;
}

void lp_write_shown(LpWriter *out, const LpParsedName *parsed, LpNameStyle style)
{
    const LpToken *tokens = parsed->tokens.at;
    uint32_t scoped_from = style == LP_STYLE_TERSE ? terse_start(&parsed->tokens) + 1 : 0;
    for (uint32_t at = 0; at < parsed->tokens.count; at++) {
        const LpToken *token = &tokens[at];
        if (token->is_punctuation) {
            write_punctuation(out, parsed, token);
            continue;
        }
        if (!parsed->parts[token->part].is_shown ||
            (style >= LP_STYLE_TIDY && token->part && lp_starts_with(token->text, " >")) ||
            (style >= LP_STYLE_UNSCOPED && (token->part || (scoped_from > 1 && at < scoped_from)) &&
             is_namespace(tokens, at)))
            continue;
        bool is_cut =
            style >= LP_STYLE_UNSCOPED && token->type == LP_TOKEN_HASH && *token->text == ':';
        lp_write_bytes(out, token->text, is_cut ? SHORT_HASH_SIZE : token->size);
    }
}
