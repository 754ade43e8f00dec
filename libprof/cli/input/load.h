/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The ways to load profiles that only some commands need. command.h has the usual ones. */
#ifndef LP_LOAD_H
#define LP_LOAD_H

#include "profile/profile.h"

/* As lp_load, but refuses a file with events that a profile cannot hold, and names them. */
bool lp_load_every_event(LpProfile *profile, int count, char *const *paths);

#endif
