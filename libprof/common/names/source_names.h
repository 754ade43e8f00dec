/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The C library's headers turn many calls into calls of other symbols: sscanf into __isoc99_sscanf,
   and open into __open64_2. This module maps such a symbol back to the names in the source, for
   glibc and musl. */
#ifndef LP_SOURCE_NAMES_H
#define LP_SOURCE_NAMES_H

#include "common/base/host.h"

enum { LP_MOST_SOURCE_NAMES = 4, LP_SOURCE_NAME_SIZE = 48 };

typedef struct {
    unsigned count;
    char names[LP_MOST_SOURCE_NAMES][LP_SOURCE_NAME_SIZE];
} LpSourceNames;

/* Returns the other names by which source code reaches the symbol, the usual one first: `open` and
   `open64` for __open64_2, and none for `malloc`. A version such as @GLIBC_2.7 is ignored. */
LpSourceNames lp_source_names(const char *symbol);

/* Whether a call of `name` in the source can become a call of the symbol. That includes the case
   where the two are equal. */
bool lp_is_source_name(const char *name, const char *symbol);

#endif
