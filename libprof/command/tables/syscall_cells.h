/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The cells that describe a sum of system calls. */
#ifndef LP_SYSCALL_CELLS_H
#define LP_SYSCALL_CELLS_H

#include "command/tables/view.h"
#include "common/profile/system_calls.h"

// clang-format off
#define LP_SYSCALL_OUTCOME_COLUMNS \
    {"errors", "Failed", false}, \
    {"error", "With", true}, \
    {"bytes", "Bytes", false}, \
    {"estimated_ns", "Est. time", false}
// clang-format on

void lp_cells_syscall_outcome(LpView *view, const LpSyscallSum *sum);

/* These two are worded for people. */
void lp_cell_syscall_name(LpView *view, const LpSyscallSum *sum);
void lp_cell_syscall_subject(LpView *view, const LpSyscallSum *sum);

#endif
