/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The short sections under the table: kernel time, threads, waits, failures and the process. */
#ifndef LP_SUMMARY_SECTIONS_H
#define LP_SUMMARY_SECTIONS_H

#include "common/summary/rows.h"

/* Writes each section that has something to report, with at most this many rows in each. */
void lp_write_summary_sections(LpWriter *out, const LpProfile *profile, const LpSummary *summary,
                               uint32_t most_rows);

#endif
