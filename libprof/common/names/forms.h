/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Forms of one demangled C, C++ or Rust name that do not depend on other names. For what people
   read, see short_names.h. Any bytes are safe, and text that is no such name comes back unchanged:
   prog+0x1234, (dynamic loader), main.(*T).f. Each function appends, and writes no final zero. */
#ifndef LP_FORMS_H
#define LP_FORMS_H

#include "common/base/format.h"

typedef enum {
    LP_KEEP_TEMPLATES = 1, /* template arguments, and Rust's generics and <Type as Trait> */
    LP_KEEP_SPELLING = 2,  /* std::__cxx11::basic_string stays so, and is not std::string */
} LpKeep;

/* The name that a user would type: `int ns::f<T>(T) const [clone .cold]` gives `ns::f`, or with
   LP_KEEP_TEMPLATES `ns::f<T>`. `keep` is 0 or a sum of LpKeep. */
void lp_write_bare_name(LpWriter *out, const char *name, unsigned keep);

/* The name less only what a rebuild changes: the optimizer's clone suffixes, and Rust's hashes and
   crate disambiguators. So a function and its clones get one name, as do the instances of a Rust
   generic that only a hash tells apart. OpenMP and coroutine bodies keep their suffixes. */
void lp_write_stable_name(LpWriter *out, const char *name);

#endif
