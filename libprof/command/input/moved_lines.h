/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Uses the recorded calls to tell an edited source file from one that only has a new date.

   Suppose the profile says that line 12 called getenv. If the file names getenv, but not on line
   12, then lines were added or removed above that call. So the last such call in a file reveals
   lines that moved anywhere before it. A macro or an implicit call can mislead this test, so it is
   only for files that are already in doubt. */
#ifndef LP_MOVED_LINES_H
#define LP_MOVED_LINES_H

#include "common/profile/profile.h"

bool lp_lines_have_moved(const LpProfile *profile, LpText path, const char *const *lines,
                         uint32_t count);

#endif
