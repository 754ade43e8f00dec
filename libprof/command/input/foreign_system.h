/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Callgrind also runs where the C library is not one that libprof knows. */
#ifndef LP_FOREIGN_SYSTEM_H
#define LP_FOREIGN_SYSTEM_H

#include "common/profile/profile.h"

/* If callgrind's profile has library code that may pass for the program's, says so on standard
   error and among the profile's warnings, which a page or a merged file keeps. */
void lp_warn_of_foreign_system(LpProfile *profile);

#endif
