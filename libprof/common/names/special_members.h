/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Recognises, by their full demangled names, the functions that a compiler can write itself. */
#ifndef LP_SPECIAL_MEMBERS_H
#define LP_SPECIAL_MEMBERS_H

#include "common/base/host.h"

/* C++'s destructor, default constructor, and constructors and assignments that copy or move. */
bool lp_is_special_member(const char *name);

bool lp_is_copy_constructor(const char *name);

/* Rust's <Type as core::clone::Clone>::clone. */
bool lp_is_rust_clone(const char *name);

#endif
