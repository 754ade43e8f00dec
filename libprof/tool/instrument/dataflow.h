/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Analyses the values in a block that has not been instrumented yet. */
#ifndef LP_DATAFLOW_H
#define LP_DATAFLOW_H

#include "tool/support/valgrind_api.h"

/* Returns how the block ends. VEX marks arm64's direct jump as a call, and this corrects that. */
IRJumpKind lp_block_jump_kind(const IRSB *block);

/* Whether the block sets the stack pointer to anything other than an offset from its old value. */
bool lp_block_moves_stack(const IRSB *block, Int sp_offset);

/* Returns where the block's indirect jump would go if the thread ran the block now, as it is about
   to; or 0. This is only a guess, since stores within the block are ignored. */
Addr lp_block_likely_target(const IRSB *block, ThreadId tid);

#endif
