/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the secrets in a text by what stands around them, and masks them. Finding and masking are
   separate steps, so that several ways of finding can mark one text. */
#ifndef LP_SECRET_MARKS_H
#define LP_SECRET_MARKS_H

#include "common/profile/secrets/names.h"

#define LP_MASK "***"

/* One string, or the arguments of a command with a NUL between each two. */
typedef struct {
    const char *bytes; /* A NUL follows the last of them. */
    size_t size;
    bool *is_secret; /* for each byte */
} LpMarkedText;

/* Marks what a name or a URL shows to be a secret:

       --password=X   --password X   PGPASSWORD=X   -Dapi.token=X   {"secret": "X"}
       Authorization: Bearer X       https://user:X@host/?token=X   mysql -pX

   The text may be a shell's command, or have one as the argument after -c. */
void lp_mark_named_secrets(const LpMarkedText *text);

/* Marks each place where the value stands as a whole, and not inside a longer word. */
void lp_mark_value(const LpMarkedText *text, const char *value);

/* Returns the text with LP_MASK for each marked run, and a blank for each NUL. Every blank stays,
   so that each word keeps its number. The caller frees the result. */
char *lp_apply_marks(const LpMarkedText *text);

#endif
