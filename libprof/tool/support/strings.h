/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The pool of all the names and paths that the tool has met, and ways to make them. */
#ifndef LP_STRINGS_H
#define LP_STRINGS_H

#include "common/profile/profile.h"
#include "tool/support/valgrind_api.h"

extern LpTexts lp_strings;

/* The caller frees the result. */
char *lp_format(const char *format, ...) PRINTF_CHECK(1, 2);

/* Formats a text, escapes it, and adds it to lp_strings. */
LpText lp_string(const char *format, ...) PRINTF_CHECK(1, 2);

static inline const char *lp_string_of(LpText text)
{
    return lp_text(&lp_strings, text);
}

#endif
