/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/engine/flow.h"

#include "collector/engine/guest.h"
#include "collector/engine/stubs.h"
#include "collector/engine/unwind.h"

static bool top_is_opaque(void)
{
    return lp_is_opaque(lp_running.top->node->routine->group);
}

/* Where a function entered by a jump will return to. */
static uintptr_t inherited_return(uintptr_t sp)
{
    return lp_running.top->sp == sp ? lp_running.top->return_to : lp_guest_return_address(sp);
}

/* Gives a frame to code that is running although we saw no call to it. */
static void adopt(uintptr_t sp, uintptr_t ip)
{
    LpRoutine *routine = lp_guest_routine_around(ip);
    uintptr_t above_callees = sp + LP_WORD - LP_CALL_PUSH;
    lp_open_frame(lp_tree_child(lp_running.top->context, &lp_no_site, routine), above_callees, 0);
}

void lp_flow_call(LpSite *site, uintptr_t sp, uintptr_t target)
{
    LpCode code = lp_guest_code(target);
    if (code.spot == LP_AT_STUB)
        lp_enter_stub(site, sp, site->return_to);
    else if (!lp_pass_through_auditor(site, sp, target, code) &&
             !lp_is_inner_call(site->group, code.group) &&
             !(lp_is_opaque(site->group) && lp_is_loader_within_libc(target)))
        lp_begin_call(lp_node_for(site, NULL, target), sp, site->return_to);
}

static void enter_by_jump(LpSite *site, uintptr_t sp, uintptr_t target, LpCode code)
{
    if (code.spot == LP_AT_STUB)
        lp_enter_stub(site, sp, inherited_return(sp));
    else
        lp_enter_by_tail_call(lp_node_for(site, NULL, target), sp, inherited_return(sp));
}

/* On a CPU that passes arguments on the stack, longjmp can restore a stack pointer that is just
   below a call that it has left. That call then looks live. So this function looks a little higher
   for the target's frame, and closes the calls that the target made. */
static void leave_calls_near(uintptr_t sp, uintptr_t target)
{
    enum { MOST_ARGUMENT_BYTES = 128 };
    if (lp_running.top->sp - sp > MOST_ARGUMENT_BYTES)
        return;
    const LpRoutine *routine = lp_guest_routine_around(target);
    const LpFrame *frame = lp_running.top;
    while (frame->node->routine != routine && frame->sp - sp <= MOST_ARGUMENT_BYTES)
        frame--;
    while (frame->node->routine == routine && lp_running.top->sp < frame->sp)
        lp_close_frame();
}

typedef enum { BY_JUMP, BY_RETURN } Arrival;

/* Chooses a stack for a stack pointer that is near no frame. A function's locals may be of any
   size, so distance alone does not prove that the stack has changed. */
static void find_distant_stack(uintptr_t sp, Arrival arrival)
{
    if (arrival == BY_RETURN && lp_stacks_extend_upwards(sp))
        return;
    if (lp_stacks_is_deeper_at_home(sp))
        lp_stacks_go_home();
    else
        lp_stacks_begin_coroutine(sp);
}

/* Control goes on in the middle of a function: after longjmp, an exception or a change of stack. */
static void resume(uintptr_t sp, uintptr_t target, LpCode code, Arrival arrival)
{
    /* On a CPU whose calls push nothing, swapcontext has no locals. So it resumes at the stack
       pointer of its own frame. */
    bool may_have_no_locals = !LP_CALL_PUSH && arrival == BY_JUMP && lp_is_opaque(code.group);
    if (!lp_stacks_unwind_into(sp, may_have_no_locals ? lp_guest_routine_around(target) : NULL))
        find_distant_stack(sp, arrival);
    else if (arrival == BY_JUMP && !lp_is_opaque(code.group))
        leave_calls_near(sp, target);
    if (lp_is_opaque(code.group) ? !top_is_opaque() : top_is_opaque() || lp_is_at_base())
        adopt(sp, target);
}

static void begin_coroutine(uintptr_t sp, uintptr_t target, LpCode code)
{
    lp_stacks_begin_coroutine(sp);
    enter_by_jump(&lp_no_site, sp, target, code);
}

/* Whether the running function's locals are still on the stack at this jump. If they are, the jump
   is not a tail call. But a stack pointer that was just loaded, and is aligned as it is after a
   call, shows the start of a coroutine. */
static bool keeps_locals(const LpSite *site, uintptr_t sp)
{
    if (sp > lp_running.top->sp)
        return false;
    if (lp_running.top->sp - sp <= LP_STACK_REACH)
        return true;
    if (site->moves_stack && (sp + LP_CALL_PUSH) % LP_CPU_CALL_ALIGNMENT == 0)
        return false;
    return lp_running.stack == lp_running.thread->home && lp_stacks_is_deeper_at_home(sp);
}

/* On a CPU whose calls push nothing, setcontext ends in a jump instead of a return. */
static bool starts_coroutine(const LpSite *site, uintptr_t sp, LpCode code)
{
    return !LP_CALL_PUSH && site->moves_stack && lp_running.top->sp - sp > LP_STACK_REACH &&
           (code.spot == LP_AT_STUB || code.spot == LP_AT_ENTRY);
}

static void jump_from_opaque(LpSite *site, uintptr_t sp, uintptr_t target, LpCode code)
{
    if (lp_running.top->flags & LP_FRAME_STARTUP && sp >= lp_running.top->startup_sp &&
        !lp_is_opaque(code.group)) {
        lp_close_frame();
        lp_begin_call(lp_node_for(&lp_no_site, NULL, target), sp, 0);
    } else if (starts_coroutine(site, sp, code)) {
        lp_stacks_begin_coroutine(sp);
        if (code.spot == LP_AT_STUB || !lp_is_inner_call(site->group, code.group))
            enter_by_jump(&lp_no_site, sp, target, code);
    } else if (sp > lp_running.top->sp ||
               (code.spot == LP_AT_INSIDE && !lp_is_inner_call(site->group, code.group))) {
        resume(sp, target, code, BY_JUMP);
    } else if (code.spot == LP_AT_STUB || !lp_is_inner_call(site->group, code.group)) {
        enter_by_jump(site, sp, target, code);
    }
}

/* Whether a jump stays within the running function, as a switch or a computed goto does. The
   function's locals may have moved the stack pointer any distance. */
static bool stays_in_running_function(uintptr_t sp, uintptr_t target)
{
    return sp < lp_running.top->sp && !lp_is_at_base() && lp_guest_function_start(target) &&
           lp_tail_frame_of(lp_guest_routine_around(target), lp_running.top->sp);
}

static bool returns_to(const LpFrame *frame, uintptr_t target)
{
    return frame->return_to == target || frame->return_to == ~target;
}

/* Whether a jump goes back into a caller. On a CPU whose calls push nothing, a function and its
   caller can have the same stack pointer, so the target must decide. */
static bool reaches_caller(const LpSite *site, uintptr_t target, LpCode code)
{
    if (LP_CALL_PUSH || code.spot != LP_AT_INSIDE)
        return false;
    return site->moves_stack && lp_guest_routine_around(target) != lp_running.top->node->routine;
}

static void jump_from_program(LpSite *site, uintptr_t sp, uintptr_t target, LpCode code)
{
    bool at_entry = code.spot == LP_AT_ENTRY || code.spot == LP_AT_STUB;
    if (sp == lp_running.top->sp && !reaches_caller(site, target, code)) {
        if (code.spot != LP_AT_INSIDE || lp_is_opaque(code.group)) {
            enter_by_jump(site, sp, target, code);
            return;
        }
        /* Without symbols a function's cold part passes for a tail call, until it jumps back. */
        LpFrame *earlier = lp_tail_frame_of(lp_guest_routine_around(target), sp);
        if (earlier)
            lp_close_frames_above(earlier);
    } else if (!at_entry) {
        if (site->moves_stack)
            lp_stacks_find_suspended_call(sp, target);
        if (site->moves_stack ? !stays_in_running_function(sp, target) : sp >= lp_running.top->sp)
            resume(sp, target, code, BY_JUMP);
    } else if (keeps_locals(site, sp)) {
        /* With its locals still in place, a function jumps only to its own cold part, unless it
           has pushed a return address by hand. */
        if (lp_is_opaque(code.group) || code.spot == LP_AT_STUB)
            enter_by_jump(site, sp, target, code);
    } else if (sp - lp_running.top->sp <= LP_STACK_REACH && lp_stacks_unwind(sp)) {
        enter_by_jump(site, sp, target, code);
    } else if (site->moves_stack) {
        begin_coroutine(sp, target, code);
    }
}

/* On a CPU that keeps the return address in a register, a plain jump can be a return. */
static bool returns_by_jump(uintptr_t sp, uintptr_t target, LpCode code)
{
    return !LP_CALL_PUSH && code.spot == LP_AT_INSIDE && sp == lp_running.top->sp &&
           returns_to(lp_running.top, target);
}

void lp_flow_jump(LpSite *site, uintptr_t sp, uintptr_t target)
{
    LpCode code = lp_guest_code(target);
    LpSite *from = lp_pass_through_stub(site, sp, target, code);
    if (!from)
        return;
    if (from != site || returns_by_jump(sp, target, code))
        lp_flow_return(from, sp, target);
    else if (lp_is_opaque(site->group))
        jump_from_opaque(site, sp, target, code);
    else
        jump_from_program(site, sp, target, code);
}

/* Whether a return stays within the library. A library function may also call and return at its
   entry stack pointer, as rawmemchr does. */
static bool is_inner_return(uintptr_t sp, uintptr_t target)
{
    const LpFrame *top = lp_running.top;
    return !lp_has_left(top, sp) ||
           (sp == top->sp && top_is_opaque() && top->return_to && !returns_to(top, target));
}

static void pop_returning_frames(uintptr_t sp, uintptr_t target)
{
    while (lp_running.top->sp == sp - LP_CALL_PUSH &&
           (LP_CALL_PUSH || returns_to(lp_running.top, target)))
        lp_close_frame();
}

void lp_flow_return(LpSite *site, uintptr_t sp, uintptr_t target)
{
    LpCode code = lp_guest_code(target);
    site = lp_pass_through_stub(site, sp, target, code);
    if (!site ||
        (lp_is_opaque(site->group) && lp_is_opaque(code.group) && is_inner_return(sp, target)))
        return;

    bool pops_top = sp - LP_CALL_PUSH == lp_running.top->sp;
    for (LpFrame *frame = lp_running.top; frame->sp == sp - LP_CALL_PUSH; frame--)
        frame->flags |= LP_FRAME_RETURNED;
    if (pops_top && (LP_CALL_PUSH ? target == ~lp_running.top->return_to
                                  : returns_to(lp_running.top, target))) {
        pop_returning_frames(sp, target);
    } else if (code.spot != LP_AT_ENTRY && code.spot != LP_AT_STUB) {
        resume(sp, target, code, BY_RETURN);
    } else if (pops_top) {
        /* A retpoline: the return address was overwritten to make a jump. */
        lp_stacks_unwind(sp);
        enter_by_jump(&lp_no_site, sp, target, code);
    } else {
        begin_coroutine(sp, target, code);
    }
}

void lp_flow_start_process(uintptr_t sp, uintptr_t ip)
{
    lp_running.stack->high = sp + LP_STACK_HEADROOM;
    if (!lp_is_opaque(lp_guest_code(ip).group)) {
        lp_begin_call(lp_node_for(&lp_no_site, NULL, ip), sp, 0);
        return;
    }
    lp_begin_call(lp_loader_node(lp_tree.process, &lp_no_site), UINTPTR_MAX - 1, 0);
    lp_running.top->flags |= LP_FRAME_STARTUP;
    lp_running.top->startup_sp = sp;
}

void lp_flow_start_thread(uintptr_t sp, uintptr_t ip)
{
    lp_running.stack->high = sp + LP_STACK_HEADROOM;
    if (!lp_is_opaque(lp_guest_code(ip).group))
        adopt(sp, ip);
}

void lp_flow_enter_signal(uintptr_t sp, uintptr_t handler, uintptr_t interrupted)
{
    LpStack *stack = lp_running.stack;
    LpFrame *frame = lp_continue_frame(lp_running.top, sp + LP_WORD, 0);
    frame->flags |= LP_FRAME_SIGNAL;
    frame->signal.previous = stack->last_signal;
    frame->signal.interrupted = interrupted;
    stack->last_signal = (uint32_t)(frame - stack->frames);

    /* No code calls a signal handler. So a handler that lies in a library is not a library call. */
    static LpSite of_the_kernel = {.group = LP_GROUP_LOADER};
    LpCode code = lp_guest_code(handler);
    if (code.spot == LP_AT_STUB)
        lp_enter_stub(&of_the_kernel, sp, lp_guest_return_address(sp));
    else if (!lp_is_opaque(code.group))
        enter_by_jump(&lp_no_site, sp, handler, code);
    else if (!top_is_opaque())
        adopt(sp, handler);
}

void lp_flow_leave_signal(uintptr_t sp, uintptr_t ip)
{
    LpStack *stack = lp_running.stack;
    if (stack->last_signal) {
        const LpFrame *frame = &stack->frames[stack->last_signal];
        bool carries_on = ip == frame->signal.interrupted && sp <= frame[-1].sp;
        lp_close_frames_above(frame - 1);
        if (carries_on)
            return;
    }

    /* The handler has changed the saved registers. */
    LpCode code = lp_guest_code(ip);
    if (sp > lp_running.top->sp && code.spot != LP_AT_STUB)
        resume(sp, ip, code, BY_RETURN);
    else if (sp < lp_running.top->sp + !LP_CALL_PUSH && code.spot == LP_AT_ENTRY &&
             !(lp_is_opaque(code.group) && top_is_opaque()))
        enter_by_jump(&lp_no_site, sp, ip, code);
}

void lp_flow_enter_wrapper(LpSite *site, uintptr_t sp, uintptr_t wrapper)
{
    uintptr_t return_to = inherited_return(sp);
    LpRoutine *routine = lp_guest_routine_around(wrapper);
    lp_begin_call(lp_tree_child(lp_running.top->context, site, routine), sp, return_to);
    lp_running.top->flags |= LP_FRAME_WRAPPER;
}

/* The call was counted before Valgrind diverted it to the wrapper. So the original function
   continues that call's frame, and is not counted again. */
void lp_flow_call_original(LpSite *site, uintptr_t sp, uintptr_t target)
{
    for (LpFrame *frame = lp_running.top; frame > lp_running.stack->frames; frame--) {
        if (frame->flags & LP_FRAME_WRAPPER) {
            lp_continue_frame(frame - 1, sp, site->return_to);
            return;
        }
    }
    lp_flow_call(site, sp, target);
}

void lp_flow_begin_region(LpSite *site, LpRoutine *region)
{
    const LpFrame *top = lp_running.top;
    if (lp_is_at_base())
        return;
    lp_begin_call(lp_tree_child(top->context, site, region), top->sp, top->return_to);
    lp_running.top->flags |= LP_FRAME_REGION;
}

void lp_flow_end_region(void)
{
    if (lp_running.top->flags & LP_FRAME_REGION)
        lp_close_frame();
}
