/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns the uses of libraries' operations into findings. Each use is judged by its row's kind. The
   verdicts are then summed by row and line, and the totals decide whether there is a finding. */
#ifndef LP_OPERATION_FINDINGS_H
#define LP_OPERATION_FINDINGS_H

#include "common/advice/entries.h"
#include "common/advice/profile_findings.h"

/* Each finding that this adds has an `operation`, which names its kind. */
void lp_add_operation_findings(const LpProfile *profile, const LpEntries *entries,
                               LpProfileFindings *added);

#endif
