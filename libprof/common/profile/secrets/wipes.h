/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the arguments that a program has overwritten to hide them from ps. For example, if -psecret
   has become -pxxxxxx in the program's memory, then `secret` is marked. */
#ifndef LP_SECRET_WIPES_H
#define LP_SECRET_WIPES_H

#include "common/profile/secrets/marks.h"

/* Marks each wiped argument, from the start of the wipe to the argument's end. `arguments` has the
   program's name and its arguments as they were given. `now` has the same bytes as they are in the
   program's memory, with the last NUL.

   These changes are not wipes: splitting an argument, changing its case, expanding its backslashes,
   and setting the process's title. Set `is_script` if the program is a script. Its name then
   follows that of its interpreter, which is where a title would begin. */
void lp_mark_wiped_arguments(const LpMarkedText *arguments, const char *now, bool is_script);

#endif
