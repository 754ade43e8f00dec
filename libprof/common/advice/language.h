/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The language in which a line of the user's code is written. A remedy must be in that language. */
#ifndef LP_LANGUAGE_H
#define LP_LANGUAGE_H

#include "common/profile/own_line.h"

/* Any other language counts as C, whose remedies speak of the C library itself. */
typedef enum { LP_LANGUAGE_C, LP_LANGUAGE_CXX, LP_LANGUAGE_RUST } LpLanguage;

/* The name of the line's file decides. For a header, and without debug information, the names of
   the functions on the line's call path decide. In a stripped program, its runtime does. */
LpLanguage lp_language_of_line(const LpProfile *profile, LpOwnLine line);

/* Whether the program starts up as Rust's runtime does, which shows even if it is stripped. */
bool lp_is_rust_program(const LpProfile *profile);

/* Whether the line calls a C function itself, rather than through its language's library. */
bool lp_line_calls_c_function(const LpProfile *profile, LpOwnLine line);

#endif
