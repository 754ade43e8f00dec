/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs a command under the profiler, once for each size. */
#ifndef LP_GROWTH_RUNS_H
#define LP_GROWTH_RUNS_H

#include "command/detail/growth/fit.h"
#include "common/profile/profile.h"

#define LP_SIZE_MARK "{}"

/* Runs the command, which ends with NULL, with the size at `index` in place of each mark. The
   profile is the sum of all its processes. The command gets no input, its output is dropped, and no
   file is left behind. On failure this prints why and returns false. */
bool lp_profile_size(LpProfile *profile, char *const *command, const LpSizes *sizes,
                     unsigned index);

#endif
