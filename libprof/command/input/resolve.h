/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gives a profile the names, lines and inlined frames that were not to be had during its run. */
#ifndef LP_RESOLVE_H
#define LP_RESOLVE_H

#include "common/profile/profile.h"

/* Whether a debug file is found for an object that has no lines. Only `objects` is read. */
bool lp_can_resolve(const LpProfile *profile);

/* Changes keys where they lie, so afterwards the profile is only fit for lp_add_profile. */
void lp_resolve(LpProfile *profile);

#endif
