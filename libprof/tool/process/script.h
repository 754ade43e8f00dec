/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Warns that the profile is that of an interpreter, if the program is a script. */
#ifndef LP_SCRIPT_H
#define LP_SCRIPT_H

#include "tool/support/valgrind_api.h"

/* Looks at the arguments on the stack of a new process. */
void lp_warn_if_script(Addr sp);

#endif
