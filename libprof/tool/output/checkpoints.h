/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Decides when to take a checkpoint: an unfinished profile that the process leaves if it is killed.
   All the checkpoints of a process take at most 1.5% of its elapsed time, apart from one that is
   taken on credit before a wait. */
#ifndef LP_CHECKPOINTS_H
#define LP_CHECKPOINTS_H

#include "collector/kernel/system_calls.h"
#include "tool/support/valgrind_api.h"

Bool lp_checkpoints_take_option(const HChar *option);
void lp_checkpoints_print_usage(void);

/* Call this when a program starts, and in the child of a fork. */
void lp_checkpoints_start(void);

/* To be called whenever a thread stops running the program's code. `now` is as lp_clock_now. */
void lp_checkpoint_if_due(uint64_t now);

void lp_checkpoints_before_system_call(const LpSystemCall *call);

#endif
