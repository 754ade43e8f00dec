/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Callgrind also runs on systems, such as macOS, whose C library libprof does not recognise. */
#ifndef LP_FOREIGN_SYSTEM_H
#define LP_FOREIGN_SYSTEM_H

#include "common/profile/profile.h"

/* On such a system, library code may be mistaken for the program's. This warns of that on standard
   error. It also adds the warning to the profile, so that a page or a merged file keeps it. */
void lp_warn_of_foreign_system(LpProfile *profile);

#endif
