/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Questions about the values in a block that has not been instrumented yet. */
#ifndef LP_DATAFLOW_H
#define LP_DATAFLOW_H

#include "tool/support/valgrind_api.h"

/* How the block ends. VEX marks arm64's direct jump as a call, and this puts that right. */
IRJumpKind lp_block_jump_kind(const IRSB *block);

/* Whether the stack pointer comes out as anything but a step from where it was. */
bool lp_block_moves_stack(const IRSB *block, Int sp_offset);

/* Where the block's indirect jump would go if the thread ran it now, as it is about to; or 0.
   This is only a guess: stores within the block are overlooked. */
Addr lp_block_likely_target(const IRSB *block, ThreadId tid);

#endif
