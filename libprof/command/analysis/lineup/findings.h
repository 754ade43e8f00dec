/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lines up the findings of several profiles, so that a row holds one cause of waste. */
#ifndef LP_LINEUP_FINDINGS_H
#define LP_LINEUP_FINDINGS_H

#include "command/analysis/lineup/matching.h"
#include "common/advice/advice.h"

/* `lists` has the advice of each profile. Returns a table of LpMatchedRow, whose items are indexes
   into those lists. The caller clears it. */
LpTable lp_line_up_findings(const LpLineup *lineup, const LpAdviceList lists[]);

#endif
