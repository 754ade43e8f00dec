/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Shorter forms of one demangled C, C++ or Rust name, which do not depend on any other name. For
   the names that people read, see short_names.h.

   Any bytes are safe as input. Text that is not such a name is left unchanged: prog+0x1234,
   (dynamic loader), main.(*T).f. Each function appends to `out`, and writes no final zero. */
#ifndef LP_FORMS_H
#define LP_FORMS_H

#include "common/base/format.h"

typedef enum {
    LP_KEEP_TEMPLATES = 1, /* template arguments, and Rust's generics and <Type as Trait> */
    LP_KEEP_SPELLING = 2,  /* keeps std::__cxx11::basic_string instead of std::string */
} LpKeep;

/* The name that a user would type: `int ns::f<T>(T) const [clone .cold]` gives `ns::f`, or with
   LP_KEEP_TEMPLATES `ns::f<T>`. `keep` is 0 or a sum of LpKeep. */
void lp_write_bare_name(LpWriter *out, const char *name, unsigned keep);

/* Returns that name with nothing kept, as a string that the caller frees. */
char *lp_bare_name(const char *name);

/* Writes the name without the parts that a rebuild changes: the optimizer's clone suffixes, and
   Rust's hashes and crate disambiguators. So a function and its clones get the same name. So do the
   instances of a Rust generic that differ only in their hash. The bodies of OpenMP regions and
   coroutines keep their suffixes. */
void lp_write_stable_name(LpWriter *out, const char *name);

#endif
