/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds functions by the name that a user would type. */
#ifndef LP_LOOKUP_H
#define LP_LOOKUP_H

#include "common/profile/profile.h"

/* Returns a flag for each function, which the caller frees. If nothing matches, it prints an error
   with the nearest names, and returns NULL.

   The name is read in several ways. The first way that matches anything is taken, with all its
   matches. In order, they are: the whole name; the name without arguments, return type, symbol
   version or compiler's suffix; the same without template arguments; the name by which source code
   calls a library function; the name without outer namespaces and classes; a glob; any short name
   that a report could show.

   If none matches, `NAME (inlined)` searches only inlined functions, and `PLACE:NAME` only the
   functions of one source file or object. */
bool *lp_lookup(const LpProfile *profile, const char *name);

/* Whether a filter keeps a name. A glob must match the whole name, while plain text may match any
   part. */
bool lp_filter_keeps(const char *filter, const char *name);

/* Like lp_filter_keeps, but the filter may also match the function's bare name, or the name by
   which source code calls it. */
bool lp_filter_keeps_function(const char *filter, const char *name);

/* Finds the name by which programs call a function of the C library: strlen for __strlen_avx2, and
   glob for glob@@GLIBC_2.27. Returns a pointer into `name`, and sets *size to the length in
   bytes. */
const char *lp_public_name(const char *name, size_t *size);

#endif
