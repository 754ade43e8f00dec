/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How the processes of a profile ended, as far as a gate must know. */
#ifndef LP_ENDINGS_H
#define LP_ENDINGS_H

#include "common/profile/profile.h"

/* Returns an ending, such as "signal" or "exit 1", that is a failure and that NEW has more often
   than OLD. It is NULL if there is none. The exit status of a child is its parent's affair. */
const char *lp_new_failure(const LpProfile *old, const LpProfile *new);

/* Whether a process tried to start Valgrind, which cannot run under itself. */
bool lp_starts_valgrind(const LpProfile *profile);

#endif
