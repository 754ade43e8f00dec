/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The end of the summary: the findings that save most. */
#ifndef LP_SUMMARY_TOP_FINDINGS_H
#define LP_SUMMARY_TOP_FINDINGS_H

#include "common/advice/advice.h"
#include "common/base/format.h"

/* Writes nothing if no finding is notable. */
void lp_write_top_findings(LpWriter *out, const LpProfile *profile, const LpAdviceList *list,
                           uint32_t most_findings);

#endif
