/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the arguments that a program has overwritten to hide them from ps. */
#ifndef LP_SECRET_WIPES_H
#define LP_SECRET_WIPES_H

#include "common/profile/secrets/marks.h"

/* `arguments` has the program's name and its arguments as they were given, and `now` has the same
   bytes as they are in its memory, with the last NUL. A wiped argument is marked from the start of
   the wipe to its end. Splitting an argument, changing its case, expanding its backslashes and
   setting the process's title are no wipes. A script's name follows that of its interpreter, where
   a title would begin. */
void lp_mark_wiped_arguments(const LpMarkedText *arguments, const char *now, bool is_script);

#endif
