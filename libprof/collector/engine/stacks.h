/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps all the shadow stacks, and switches between them. */
#ifndef LP_STACKS_H
#define LP_STACKS_H

#include "collector/engine/frames.h"

/* Gives a thread its stack. The start-up cost of any thread but the first is charged to the call
   that the running thread is in, such as pthread_create. */
void lp_stacks_add_thread(LpEngineThread *thread, bool collecting);
void lp_stacks_switch_to(LpEngineThread *thread);

/* Ends the thread's calls and frees its stacks. Afterwards no thread is running. */
void lp_stacks_remove_thread(LpEngineThread *thread);

/* The node of the tree that the running thread's cost goes to. */
LpNode *lp_running_node(void);

/* Ends the calls on every stack, as the process is ending. */
void lp_stacks_close_all(void);

/* Saves the running stack's top and clock, and brings the running thread's total up to date. */
void lp_stacks_update_total(void);

/* "Settles" the stacks: adds the cost so far of each unfinished call to the tree, and brings the
   threads' totals up to date. */
void lp_stacks_settle(void);

/* Visits the observed calls that are still going on, on the stacks that have run since the counts
   were zeroed. The stacks must have been settled. */
void lp_stacks_visit_observed_calls(void visit(LpFrame *frame, void *context), void *context);

/* Call this after the tree has been zeroed. The stacks must have been settled. */
void lp_stacks_zero(void);

/* A stack is taken to reach this many bytes above its first frame. */
enum { LP_STACK_HEADROOM = 256 };

static inline bool lp_is_coroutine(const LpStack *stack)
{
    return stack->base.context == lp_tree.coroutine;
}

/* Returns the lowest coroutine whose highest address is at least `sp`, or NULL. */
LpStack *lp_first_coroutine_reaching(uintptr_t sp);

/* Moves the running thread to a stack that no thread is on. A finished coroutine is freed. */
void lp_stacks_change_to(LpStack *stack);

/* Notes that the running coroutine's stack has moved, and lies from `sp` up to `high`. */
void lp_stacks_relocate(uintptr_t sp, uintptr_t high);

/* Changes to a new, empty stack, for a coroutine first seen at `sp`. */
void lp_stacks_begin_coroutine(uintptr_t sp);

#endif
