#ifndef LP_SUMMARY_SECTIONS_H
#define LP_SUMMARY_SECTIONS_H

#include "core/format.h"
#include "core/summary.h"

/* Writes those of the short sections under the table that have something to say. */
void lp_write_summary_sections(LpWriter *out, const LpProfile *profile, const LpSummary *summary);

#endif
