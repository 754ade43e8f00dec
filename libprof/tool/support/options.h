/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Takes the options of common/options/tool_options.h from the core, before the program starts. */
#ifndef LP_TOOL_OPTIONS_H
#define LP_TOOL_OPTIONS_H

#include "common/options/tool_options.h"
#include "tool/support/valgrind_api.h"

/* Returns False if the option is not one of these. A bad value ends the run. */
Bool lp_options_take(const HChar *argument);

void lp_options_print_usage(void);

/* Completes lp_options, once all the options have been taken. */
void lp_options_finish(void);

/* Whether any of the globs matches the name. Each glob that matches is marked as matched. */
bool lp_globs_match(LpGlobs *globs, const char *name);

#endif
