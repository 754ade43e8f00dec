/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The flat summary, as the tool prints it at exit. */
#ifndef LP_SUMMARY_H
#define LP_SUMMARY_H

#include "common/summary/rows.h"

/* Hands the sink one whole line at a time, newline included. Returns false if the sink failed. */
bool lp_write_summary(const LpProfile *profile, const LpSummaryOptions *options, LpSink *sink,
                      void *context);

/* False if the user has asked for more than one screen holds. */
bool lp_keeps_to_one_screen(const LpProfile *profile, const LpSummaryOptions *options);

#endif
