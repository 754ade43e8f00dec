/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The program's command line, as a profile records it: with its secrets masked. */
#ifndef LP_COMMAND_LINE_H
#define LP_COMMAND_LINE_H

#include "common/profile/profile.h"

/* Call lp_command_line_start before the options are read. Call lp_observe_secrets afterwards, once
   every other observer has been added. Between the two calls Valgrind prints the command, so it is
   given a masked one. lp_observe_secrets also adds an observer that masks the secrets in the rest
   of each profile. */
void lp_command_line_start(void);
void lp_observe_secrets(void);

/* Returns the program and its arguments as one line in lp_strings. An argument that the program has
   been seen to wipe is masked from then on. */
LpText lp_command_line(void);

#endif
