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

/* After the stack pointer has moved to `sp` by other means than a matching return: changes to the
   stack that it lies in and pops the frames that were left. Returns false, having done nothing, if
   it lies in no known stack. */
bool lp_stacks_unwind(uintptr_t sp);

/* Changes to a new, empty stack, for a coroutine first seen at `sp`. */
void lp_stacks_begin_coroutine(uintptr_t sp);

/* How far below its top frame, and above its first, the stack pointer is still on a stack. */
enum { LP_STACK_REACH = 2048, LP_STACK_HEADROOM = 256 };

#endif
