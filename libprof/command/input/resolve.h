/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gives a profile the names, lines and inlined frames that were not available during its run. */
#ifndef LP_RESOLVE_H
#define LP_RESOLVE_H

#include "common/profile/profile.h"

/* Whether a debug file is found for an object that has no lines. Only `objects` is read. */
bool lp_can_resolve(const LpProfile *profile);

/* This changes the records' keys in place, which breaks lookups. Afterwards the profile must only
   be passed to lp_add_profile, or freed. */
void lp_resolve(LpProfile *profile);

#endif
