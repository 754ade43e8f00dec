/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The program's command line, as a profile records it. */
#ifndef LP_COMMAND_LINE_H
#define LP_COMMAND_LINE_H

#include "profile/profile.h"

/* Returns the program and its arguments as one line in lp_strings. */
LpText lp_command_line(void);

#endif
