/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The summary's section on the system calls that cost most. */
#ifndef LP_SUMMARY_TOP_SYSCALLS_H
#define LP_SUMMARY_TOP_SYSCALLS_H

#include "common/base/format.h"
#include "common/profile/profile.h"

#define LP_TOP_SYSCALLS_HEADING "Costly system calls"

/* Returns how many system calls are costly. Writes nothing if none is, or if `most_rows` is 0. */
uint32_t lp_write_top_syscalls(LpWriter *out, const LpProfile *profile, uint32_t most_rows);

#endif
