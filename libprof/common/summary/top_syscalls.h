/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The summary's section on the system calls that cost most. */
#ifndef LP_SUMMARY_TOP_SYSCALLS_H
#define LP_SUMMARY_TOP_SYSCALLS_H

#include "common/base/format.h"
#include "common/profile/profile.h"

/* Writes nothing unless some system call is both frequent and a noticeable part of the run. */
void lp_write_top_syscalls(LpWriter *out, const LpProfile *profile, uint32_t most_rows);

#endif
