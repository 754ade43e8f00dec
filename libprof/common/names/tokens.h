/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Splits a demangled name into tokens, and pairs its brackets. For example, ns::f<int>(char)
   becomes `ns`, `::`, `f`, `<`, `int`, `>`, `(`, `char` and `)`. Private to names/. */
#ifndef LP_NAMES_TOKENS_H
#define LP_NAMES_TOKENS_H

#include "common/base/text.h"

typedef enum {
    LP_TOKEN_WORD,       /* an identifier, a number, or an operator's whole name */
    LP_TOKEN_CONVERSION, /* `operator `, which a type follows */
    LP_TOKEN_SCOPE,      /* :: */
    LP_TOKEN_OPEN,
    LP_TOKEN_CLOSE,
    LP_TOKEN_COMMA, /* with the space after it */
    LP_TOKEN_SPACE,
    LP_TOKEN_OTHER,
    LP_TOKEN_INLINE,  /* __cxx11::, and the basic_ of basic_string<char> */
    LP_TOKEN_TAG,     /* [abi:cxx11], (anonymous namespace):: */
    LP_TOKEN_HASH,    /* ::h0123456789abcdef, or a crate's [0123456789abcdef] */
    LP_TOKEN_CLONE,   /* a suffix that the optimizer chose */
    LP_TOKEN_VARIANT, /* a suffix that every build has: [clone ._omp_fn.0], @@GLIBC_2.14 */
    LP_TOKEN_END,
} LpTokenType;

typedef struct {
    const char *text;
    uint32_t size;
    LpTokenType type;
    uint32_t partner; /* a bracket's other half; for other tokens, the enclosing bracket */
    uint32_t part;    /* the parser sets this and `is_punctuation` */
    bool is_punctuation;
} LpToken;

/* Start with {0}. One list can be used for many names in turn. The owner frees `at`. */
typedef struct {
    LpToken *at; /* an LP_TOKEN_END lies at `count` */
    uint32_t count, capacity;
    uint32_t body_count; /* the number of tokens before the suffixes */
} LpTokens;

/* The tokens point into the name and cover all of it. Returns false if brackets do not pair. */
bool lp_tokenize(LpTokens *tokens, const char *name);

bool lp_token_is(const LpToken *token, const char *text);

/* `list` is as for lp_is_listed. */
bool lp_token_is_listed(const LpToken *token, const char *list);

/* Returns the bracket itself. An opening bracket's token may start with `::` or a space, which are
   shown or hidden along with it. */
static inline char lp_token_bracket(const LpToken *token)
{
    return token->text[token->size - 1];
}

static inline bool lp_is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

#endif
