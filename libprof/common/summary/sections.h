/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The short sections under the table: kernel time, threads, waits, failures and the process. */
#ifndef LP_SUMMARY_SECTIONS_H
#define LP_SUMMARY_SECTIONS_H

#include "common/summary/rows.h"

typedef struct {
    uint32_t tables, rows; /* the most tables, and the most rows in each */
} LpSectionRoom;

/* Writes each section that has something to report. One line names the tables that find no room. */
void lp_write_summary_sections(LpWriter *out, const LpProfile *profile, const LpSummary *summary,
                               LpSectionRoom room);

#endif
