/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Works out from names what callgrind's own files do not state. The texts are the profile's. */
#ifndef LP_FOREIGN_NAMES_H
#define LP_FOREIGN_NAMES_H

#include "command/read/state.h"

/* Callgrind appends the level of recursion, and then with --separate-callers the callers, as in
   sort'2'load'main. Cuts all that off the line, and says whether there was a level. */
bool lp_strip_context(LpParser *parser);

/* The base name of a command line's first word. */
LpText lp_program_of(LpProfile *profile, LpText command);

#endif
