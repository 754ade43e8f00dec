/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Works out from names the facts that callgrind's own files do not state. The resulting texts
   belong to the profile. */
#ifndef LP_FOREIGN_NAMES_H
#define LP_FOREIGN_NAMES_H

#include "command/read/state.h"

/* Callgrind appends the level of recursion to a function's name, and with --separate-callers its
   callers too, as in sort'2'load'main. This cuts those suffixes off the parser's line, and returns
   whether there was a level of recursion. */
bool lp_strip_context(LpParser *parser);

/* The base name of a command line's first word. */
LpText lp_program_of(LpProfile *profile, LpText command);

#endif
