/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How the processes of a profile ended, as far as a gate must know. */
#ifndef LP_ENDINGS_H
#define LP_ENDINGS_H

#include "common/profile/profile.h"

/* Returns a failed ending, such as "signal" or "exit 1", that occurs more often in NEW than in OLD,
   or NULL. A child's exit status is not counted as a failure, since its parent may expect it. */
const char *lp_new_failure(const LpProfile *old, const LpProfile *new);

/* Whether a process tried to start Valgrind, which cannot run under itself. */
bool lp_starts_valgrind(const LpProfile *profile);

#endif
