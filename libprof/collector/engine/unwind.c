/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/engine/unwind.h"

#include "collector/engine/guest.h"

/* A signal handler may run on another stack, so the frames of each signal are a range of their own.
   Returns the top frame of the range that holds `sp`, or NULL. */
static LpFrame *range_holding(const LpStack *stack, LpFrame *top, uintptr_t sp, uintptr_t reach)
{
    for (uint32_t signal = stack->last_signal; signal;) {
        LpFrame *bottom = &stack->frames[signal];
        if (sp <= bottom->sp && sp + reach >= top->sp)
            return top;
        top = bottom - 1;
        signal = bottom->signal.previous;
    }
    uintptr_t low = top->sp > stack->high ? stack->high - LP_STACK_HEADROOM : top->sp;
    return sp <= stack->high && sp + reach >= low ? top : NULL;
}

/* A coroutine's stack may be a local array of a function on another stack. Once that function has
   returned, other frames come to lie in the array, and the coroutine's shadow stack is stale. */
static bool lies_within_one_frame(const LpStack *coroutine, const LpFrame *frame)
{
    while (frame->sp < coroutine->top->sp)
        frame--;
    return frame->sp >= coroutine->high - LP_STACK_HEADROOM + LP_WORD;
}

static LpStack *parked_coroutine_holding(uintptr_t sp)
{
    LpStack *stack = lp_first_coroutine_reaching(sp);
    return stack && !stack->in_use && range_holding(stack, stack->top, sp, 0) ? stack : NULL;
}

static LpStack *stack_holding(uintptr_t sp)
{
    LpStack *running = lp_running.stack, *home = lp_running.thread->home;
    if (sp - lp_running.top->sp <= LP_CALL_PUSH)
        return running;
    LpStack *parked = parked_coroutine_holding(sp);
    if (parked && sp - parked->top->sp <= LP_CALL_PUSH)
        return parked;
    if (home != running && sp - home->top->sp <= LP_CALL_PUSH)
        return home;
    LpFrame *range = range_holding(running, lp_running.top, sp, parked ? 0 : LP_STACK_REACH);
    if (range && !(parked && lies_within_one_frame(parked, range)))
        return running;
    if (parked)
        return parked;
    return home != running && range_holding(home, home->top, sp, 0) ? home : NULL;
}

static LpFrame *call_returning_to(const LpStack *stack, LpFrame *top, uintptr_t target)
{
    enum { DEEPEST_SCHEDULER = 16 };
    const LpFrame *bottom = stack->frames + stack->last_signal;
    for (LpFrame *frame = top; frame > bottom && top - frame < DEEPEST_SCHEDULER; frame--)
        if (frame->return_to == target)
            return frame;
    return NULL;
}

/* On a CPU whose calls push nothing, the callee saves its return address anywhere among its
   locals. */
static bool holds_return_address(const LpFrame *frame, uintptr_t distance)
{
    if (LP_CALL_PUSH)
        return lp_guest_word(frame->sp + distance) == frame->return_to;
    enum { MOST_LOCALS = 1 << 16 }; /* bytes; a callee that is farther away is on another stack */
    const LpFrame *callee = frame;
    while (callee->sp == frame->sp)
        callee++;
    for (uintptr_t at = callee->sp; frame->sp - at - 1 < MOST_LOCALS; at += LP_WORD)
        if (lp_guest_word(at + distance) == frame->return_to)
            return true;
    return false;
}

/* Whether the running coroutine's stack has been copied: each return address beneath `top` is also
   found `distance` bytes away. */
static bool is_copied(const LpFrame *top, uintptr_t distance)
{
    const LpStack *stack = lp_running.stack;
    if (!lp_is_coroutine(stack) || stack->last_signal ||
        top->sp + distance == lp_running.thread->home->top->sp)
        return false;
    for (const LpFrame *frame = top; frame > stack->frames; frame--)
        if (frame->sp != top->sp && frame->return_to &&
            !(frame->flags & (LP_FRAME_TOGGLED | LP_FRAME_SAMPLED)) &&
            !holds_return_address(frame, distance))
            return false;
    return true;
}

static void move_running_coroutine(uintptr_t distance)
{
    for (LpFrame *frame = lp_running.top; frame > lp_running.stack->frames; frame--)
        frame->sp += distance;
    lp_stacks_relocate(lp_running.top->sp, lp_running.stack->high + distance);
}

bool lp_stacks_extend_upwards(uintptr_t sp)
{
    const LpStack *stack = lp_running.stack;
    if (!lp_is_coroutine(stack) || sp - stack->high > LP_STACK_REACH ||
        (lp_running.top > stack->frames && stack->frames[1].return_to))
        return false;
    lp_stacks_relocate(sp, sp + LP_STACK_HEADROOM);
    return lp_stacks_unwind(sp);
}

void lp_stacks_find_suspended_call(uintptr_t sp, uintptr_t target)
{
    uintptr_t call_sp = sp - LP_CALL_PUSH;
    LpStack *parked = lp_first_coroutine_reaching(sp);
    LpFrame *call =
        parked && !parked->in_use ? call_returning_to(parked, parked->top, target) : NULL;
    if (call && call->sp == call_sp) {
        lp_stacks_change_to(parked);
        lp_close_frames_above(call);
        return;
    }
    call = call_returning_to(lp_running.stack, lp_running.top, target);
    if (!call || (call->sp != call_sp && !is_copied(call, call_sp - call->sp)))
        return;
    lp_close_frames_above(call);
    if (call->sp != call_sp)
        move_running_coroutine(call_sp - call->sp);
}

bool lp_stacks_is_deeper_at_home(uintptr_t sp)
{
    const LpStack *home = lp_running.thread->home;
    const LpFrame *top = home == lp_running.stack ? lp_running.top : home->top;
    return sp <= top->sp && lp_guest_is_on_thread_stack(home->high - LP_STACK_HEADROOM, sp);
}

void lp_stacks_go_home(void)
{
    if (lp_running.stack != lp_running.thread->home)
        lp_stacks_change_to(lp_running.thread->home);
}

static bool is_resumed(const LpFrame *frame, uintptr_t sp, const LpRoutine *resumed)
{
    return frame->sp == sp && frame->node->routine == resumed;
}

bool lp_stacks_unwind(uintptr_t sp)
{
    return lp_stacks_unwind_into(sp, NULL);
}

bool lp_stacks_unwind_into(uintptr_t sp, const LpRoutine *resumed)
{
    LpStack *stack = stack_holding(sp);
    if (!stack)
        return false;
    if (stack != lp_running.stack)
        lp_stacks_change_to(stack);
    LpFrame *range = range_holding(stack, lp_running.top, sp, LP_STACK_REACH);
    while ((range && lp_running.top > range) ||
           (lp_has_left(lp_running.top, sp) && !is_resumed(lp_running.top, sp, resumed)))
        lp_close_frame();
    return true;
}
