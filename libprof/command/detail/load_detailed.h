/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Loads a profile, and looks up its functions, for the commands that need line detail. */
#ifndef LP_DETAIL_COMMON_H
#define LP_DETAIL_COMMON_H

#include "command/command.h"

/* Loads profiles like lp_load, but refuses them, naming `option`, if they have no line detail. */
bool lp_load_detailed(LpProfile *profile, int count, char *const *paths, const char *option);

/* Like lp_load_detailed, for a command whose operands are NAME [PROFILE].... Returns NAME, or NULL
   on failure. */
const char *lp_load_named(LpProfile *profile, const LpArguments *arguments, const char *what,
                          const char *option);

/* Like lp_lookup, but keeps only program code, and says so if there is none. */
bool *lp_lookup_program_code(const LpProfile *profile, const char *name);

#endif
