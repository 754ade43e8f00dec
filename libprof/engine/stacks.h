/* SPDX-License-Identifier: GPL-2.0-or-later */
/* All the shadow stacks, and which of them runs. */
#ifndef LP_STACKS_H
#define LP_STACKS_H

#include "engine/frames.h"

/* Gives a thread its stack. Any but the first is owned by the call that the running thread is in.
 */
void lp_strand_create(LpStrand *strand, bool collecting);
void lp_strand_run(LpStrand *strand);

/* Ends the thread's calls and frees its stacks. Afterwards no thread is running. */
void lp_strand_destroy(LpStrand *strand);

/* The node of the tree that the running thread's cost goes to. */
LpNode *lp_running_node(void);

/* Ends the calls on every stack, as the process is ending. */
void lp_stacks_close_all(void);

/* Brings the tree and the threads' totals up to date with calls that are still going on. */
void lp_stacks_settle(void);

/* Puts the calls that are still going on into the call statistics, as far as they have come. They
   must be withdrawn before any more code runs, and before the counts are zeroed. */
void lp_stacks_enter_open_calls(void);
void lp_stacks_withdraw_open_calls(void);

/* To be called with the stacks settled, when the counts are zeroed. */
void lp_stacks_zero(void);

/* After the tree has gone to sleep, wakes the nodes that a stack can give cost to without a new
   call: the running stack's now, and any other's when it next runs. */
void lp_stacks_wake_nodes(void);

/* After the stack pointer has moved to `sp` by other means than a matching return: changes to the
   stack that it lies in and pops the frames that were left. Returns false, having done nothing, if
   it lies in no known stack. */
bool lp_stacks_unwind(uintptr_t sp);

/* Go suspends a call, runs its scheduler on another stack, and later jumps to the call's return
   address, perhaps on a larger copy of the stack. If this is such a jump, makes that call the top
   frame of the running stack. */
void lp_stacks_find_suspended_call(uintptr_t sp, uintptr_t target);

/* A coroutine that was first seen in the middle of its work returns to callers that lie above its
   first frame. If `sp` is such a place, unwinds to it and returns true. */
bool lp_stacks_extend_upwards(uintptr_t sp);

/* Whether `sp` lies beneath all the frames on the running thread's own stack, however far. */
bool lp_stacks_is_deeper_at_home(uintptr_t sp);

/* Changes to the running thread's own stack. */
void lp_stacks_go_home(void);

/* Changes to a new, empty stack, for a coroutine first seen at `sp`. */
void lp_stacks_begin_coroutine(uintptr_t sp);

/* How far below its top frame, and above its first, the stack pointer is still on a stack. */
enum { LP_STACK_REACH = 2048, LP_STACK_HEADROOM = 256 };

#endif
