/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds functions by the name that a user would type. */
#ifndef LP_LOOKUP_H
#define LP_LOOKUP_H

#include "common/profile/profile.h"

/* Returns a flag for each function, which the caller frees; or NULL, having offered near matches.

   The first of these interpretations to match anything is taken, with all that it matches: the
   whole name; the name without arguments, return type, symbol version or the compiler's suffix;
   that also without template arguments; the name by which source code calls a library function;
   the name without outer namespaces and classes; a glob; any short name that a report could show.
   Failing those, `NAME (inlined)` looks among inlined functions, and `PLACE:NAME` among those of
   one source file or object. */
bool *lp_lookup(const LpProfile *profile, const char *name);

/* Whether a filter keeps a name: a glob must match all of it, and plain text any part. */
bool lp_filter_keeps(const char *filter, const char *name);

/* The same, but a function is also kept for its bare name, or its name in the source. */
bool lp_filter_keeps_function(const char *filter, const char *name);

/* The name that callers use for one of the C library's: strlen for __strlen_avx2, and glob for
   glob@@GLIBC_2.27. Returns its start within `name`, and sets its size. */
const char *lp_public_name(const char *name, size_t *size);

#endif
