/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the profile says of each thread, living or ended, since the counts were zeroed. */
#ifndef LP_THREAD_RECORDS_H
#define LP_THREAD_RECORDS_H

#include "collector/engine/export.h"
#include "tool/threads/thread.h"

/* To be called by the thread itself as it ends, with its total up to date. */
void lp_record_ending_thread(const LpThreadState *thread);

void lp_thread_records_export(LpExport *export);
void lp_thread_records_zero(void);

#endif
