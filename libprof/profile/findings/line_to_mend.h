/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Chooses the line of the user's code on which a finding stands. */
#ifndef LP_LINE_TO_MEND_H
#define LP_LINE_TO_MEND_H

#include "profile/findings/profile_findings.h"
#include "profile/own_line.h"

/* As a rule this is the user's innermost call on the finding's path. But all of a program's
   allocations may pass through one wrapper such as xmalloc, where nothing can be mended. The line
   is then the one that calls the wrapper. */
LpOwnLine lp_line_to_mend(const LpProfile *profile, const LpProfileFinding *finding);

#endif
