/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The options of well-known programs that take a password, though the options' names do not say so.
   Most of these programs wipe the password from their arguments. But a shell or a wrapper that
   starts such a program has the password among its own arguments too. */
#ifndef LP_SECRET_PROGRAMS_H
#define LP_SECRET_PROGRAMS_H

#include "common/profile/secrets/names.h"

typedef struct {
    const char *programs; /* a list such as lp_is_listed takes */
    const char *name;
    bool is_always_attached; /* The word after the bare option is not its value. */
    bool runs_another;       /* Later options are those of another program. */
    char separator;          /* If this is not NUL, the secret is the part of the value after it. */
} LpSecretOption;

/* A set of such options, which starts as 0. */
typedef uint32_t LpSecretOptions;

/* Returns the options of the program that the word names, or `before` if it names none. */
LpSecretOptions lp_secret_options_after(LpSecretOptions before, LpExcerpt word);

/* Returns the options that still hold once a secret has been found. */
LpSecretOptions lp_secret_options_left(LpSecretOptions options);

/* Returns the option that the word is or begins with, or NULL. */
const LpSecretOption *lp_find_secret_option(LpSecretOptions options, LpExcerpt word);

#endif
