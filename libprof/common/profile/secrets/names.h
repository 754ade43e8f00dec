/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells from the name of an option, a variable, a header or a field whether its value is a secret.
   A name is split into words at punctuation and at capitals, so --api-key, API_KEY and apiKey are
   alike. Only whole words and their endings count: --tokenizer and --sort-key name no secret. */
#ifndef LP_SECRET_NAMES_H
#define LP_SECRET_NAMES_H

#include "common/base/host.h"

/* A piece of a longer text. */
typedef struct {
    const char *start, *end;
} LpExcerpt;

static inline size_t lp_excerpt_length(LpExcerpt excerpt)
{
    return (size_t)(excerpt.end - excerpt.start);
}

static inline bool lp_is_letter_or_digit(char byte)
{
    return (byte >= '0' && byte <= '9') || ((byte | ' ') >= 'a' && (byte | ' ') <= 'z');
}

static inline char lp_lower_case(char byte)
{
    return (char)(byte >= 'A' && byte <= 'Z' ? byte | ' ' : byte);
}

/* Whether the excerpt, in lower case, is in a list such as lp_is_listed takes. */
bool lp_excerpt_is_listed(LpExcerpt excerpt, const char *list);

bool lp_names_secret(LpExcerpt name, LpExcerpt value);

/* As lp_names_secret, for a parameter of a URL. There, "key" and "sig" name secrets too. */
bool lp_parameter_names_secret(LpExcerpt name, LpExcerpt value);

/* Whether this name could be that of a secret, given a suitable value, in a URL or elsewhere. */
bool lp_may_name_secret(LpExcerpt name);

/* Whether an option is a switch that takes no value, such as --no-password. */
bool lp_is_switch(LpExcerpt option);

#endif
