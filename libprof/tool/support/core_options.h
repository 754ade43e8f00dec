/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Valgrind's own options. The core keeps their values private, so they are read from its list of
   arguments, which also holds those of VALGRIND_OPTS and .valgrindrc. */
#ifndef LP_CORE_OPTIONS_H
#define LP_CORE_OPTIONS_H

#include "tool/support/valgrind_api.h"

/* The last value of --NAME=VALUE or --TOOL:NAME=VALUE, or "" if there is none. */
const char *lp_core_option(const char *name);

bool lp_traces_children(void);
bool lp_schedules_fairly(void);

/* Whether the options ask for a debugger. One can also attach unannounced. */
bool lp_expects_debugger(void);

/* Gives an option to the Valgrind of an executed program, in place of an earlier one of its name.
   The option must never be freed. */
void lp_pass_option(char *option);

/* As lp_pass_option, for --NAME=yes or --NAME=no. */
void lp_pass_flag(const char *name, bool value);

#endif
