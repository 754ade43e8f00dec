/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the stack that a stack pointer lies on, and the frames that the program has left.

   For example, after swapcontext the stack pointer lies in another coroutine's memory, so the
   engine switches to that coroutine's shadow stack. After longjmp it lies higher on the same stack,
   so the frames below it are popped. */
#ifndef LP_UNWIND_H
#define LP_UNWIND_H

#include "collector/engine/stacks.h"

/* A stack pointer up to this many bytes below a stack's top frame is taken to be on that stack,
   with no further evidence. */
enum { LP_STACK_REACH = 2048 };

/* Whether a function whose stack pointer is `sp` has left this frame. On a CPU whose calls push
   nothing, a callee's frame lies at its caller's stack pointer. */
static inline bool lp_has_left(const LpFrame *frame, uintptr_t sp)
{
    return frame->sp < sp + !LP_CALL_PUSH;
}

/* Call this when the stack pointer has moved to `sp` by some means other than a matching return. It
   switches to the stack that holds `sp`, and pops the frames that were left. If no known stack
   holds `sp`, it does nothing and returns false. */
bool lp_stacks_unwind(uintptr_t sp);

/* As lp_stacks_unwind, but a frame of `resumed` that lies exactly at `sp` is kept. */
bool lp_stacks_unwind_into(uintptr_t sp, const LpRoutine *resumed);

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

#endif
