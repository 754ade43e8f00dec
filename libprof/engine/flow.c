/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "engine/flow.h"

#include "engine/guest.h"
#include "engine/memo.h"
#include "engine/stacks.h"

LpSite lp_no_site;

static LpRoutine *loader;
static bool libc_is_profiled;

/* The loader's functions that stubs ask for a binding. */
typedef struct {
    uintptr_t key; /* the first instruction */
} Binder;

static LpTable binders = LP_TABLE_OF(Binder);

void lp_flow_init(LpRoutine *loader_routine, bool profile_libc)
{
    loader = loader_routine;
    libc_is_profiled = profile_libc;
}

static bool is_opaque(LpGroup group)
{
    return group != LP_GROUP_PROGRAM;
}

static bool top_is_opaque(void)
{
    return is_opaque(lp_running.top->node->routine->group);
}

static bool at_base(void)
{
    return lp_running.top == lp_running.stack->frames;
}

/* Calls within a library, and between any library and the loader, stay in the caller's frame.
   So does the work that a profiled library has an unprofiled C library do. */
static bool is_inner_call(LpGroup from, LpGroup to)
{
    return is_opaque(from) && is_opaque(to) &&
           (from == to || from == LP_GROUP_LOADER || to == LP_GROUP_LOADER ||
            (to == LP_GROUP_LIBC && !libc_is_profiled));
}

/* Finding a thread's variable is the loader's work, though musl has it in one file with libc. */
static bool is_loader_within_libc(uintptr_t target)
{
    return lp_guest_code(target).group == LP_GROUP_LIBC && lp_guest_is_tls_resolver(target);
}

static LpRoutine *callee_at(const LpSite *namer, uintptr_t target)
{
    return is_loader_within_libc(target) ? loader : lp_guest_callee(namer, target);
}

/* `namer` is the stub that the call came through, or NULL if the site went straight there. */
static LpNode *node_for(LpSite *site, const LpSite *namer, uintptr_t target)
{
    LpNode *context = lp_running.top->context;
    uintptr_t key = target ^ (uintptr_t)namer;
    LpNode *node = lp_recall(site, context, key);
    if (!node) {
        bool same_callee = !namer && site->context && site->target == target;
        node = lp_tree_child(context, site->is_placed ? site : &lp_no_site,
                             same_callee ? site->node->routine
                                         : callee_at(namer ? namer : site, target));
        if (node->routine->toggles || node->routine->watched)
            return node;
        lp_remember((LpMemo){site, context, key, node});
    }
    if (!namer) {
        site->context = context;
        site->target = target;
        site->node = node;
    }
    return node;
}

/* Tail calls pile up frames at one stack pointer. Returns the routine's among them, or NULL. */
static LpFrame *tail_frame_of(const LpRoutine *routine, uintptr_t sp)
{
    if (routine->active)
        for (LpFrame *frame = lp_running.top; frame->sp == sp; frame--)
            if (frame->node->routine == routine)
                return frame;
    return NULL;
}

static void enter(LpNode *node, uintptr_t sp, uintptr_t return_to)
{
    /* A loop of tail calls must not grow the stack. */
    LpFrame *earlier = tail_frame_of(node->routine, sp);
    if (earlier) {
        lp_count_call(node);
        lp_close_frames_above(earlier);
        if (earlier->flags & LP_FRAME_MEASURED)
            lp_record_measure(earlier);
        if (node->routine->stats)
            lp_measure_call(earlier);
    } else {
        lp_begin_call(node, sp, return_to);
    }
}

/* Where a function entered by a jump will return to. */
static uintptr_t inherited_return(uintptr_t sp)
{
    return lp_running.top->sp == sp ? lp_running.top->return_to : lp_guest_word(sp);
}

/* Gives a frame to code that is running although we saw no call to it. */
static void adopt(uintptr_t sp, uintptr_t ip)
{
    LpRoutine *routine = lp_guest_routine_around(ip);
    lp_open_frame(lp_tree_child(lp_running.top->context, &lp_no_site, routine), sp, 0);
}

static void make_pending(LpFrame *frame, LpSite *site, const LpSite *namer, uintptr_t return_to)
{
    frame->flags |= LP_FRAME_PENDING;
    frame->pending.site = site;
    frame->pending.namer = namer;
    frame->pending.return_to = return_to;
}

/* The callee is not known until the stub has jumped. Meanwhile the cost is the caller's. */
static void enter_stub(LpSite *site, uintptr_t sp, uintptr_t return_to)
{
    make_pending(lp_continue_frame(lp_running.top, sp, 0), site, site, return_to);
}

static LpFrame leave_pending(void)
{
    LpFrame frame = *lp_running.top;
    if (!is_opaque(frame.node->routine->group)) {
        frame.pending.site->stub_owner = frame.node->routine;
        frame.pending.site->stub_instructions +=
            lp_running.clock.instructions - frame.entry.instructions;
    }
    lp_close_frame();
    return frame;
}

static void begin_lazy_binding(LpFrame call, uintptr_t binder)
{
    lp_table_add(&binders, &binder);
    lp_begin_call(lp_tree_child(lp_running.top->context, call.pending.site, loader), call.sp, 0);
    make_pending(lp_running.top, call.pending.site, call.pending.namer, call.pending.return_to);
}

/* Only the first stub of a PLT reaches the loader through a slot without a name. */
static bool asks_for_binding(const LpSite *site, LpCode code)
{
    return site->in_stub && !site->slot_name && code.group == LP_GROUP_LOADER;
}

static void advance_pending(const LpSite *site, uintptr_t sp, uintptr_t target, LpCode code)
{
    LpFrame *top = lp_running.top;
    if (site->in_stub && !top->pending.namer->slot_name)
        top->pending.namer = site;
    if (code.spot == LP_AT_STUB)
        return;
    LpFrame call = leave_pending();
    bool was_jump = call.pending.return_to != call.pending.site->return_to;
    bool stays_in_function = was_jump && code.spot == LP_AT_INSIDE && !is_opaque(code.group);
    if (sp > call.sp) /* the stub was a retpoline that stands for a return */
        lp_flow_return(call.pending.site, sp, target);
    else if (asks_for_binding(site, code))
        begin_lazy_binding(call, target);
    else if (!is_inner_call(call.pending.site->group, code.group) && !stays_in_function)
        enter(node_for(call.pending.site, call.pending.namer, target), call.sp,
              call.pending.return_to);
}

/* Handles a transfer made by a stub or by the loader on a stub's behalf. */
static bool pass_through_stub(const LpSite *site, uintptr_t sp, uintptr_t target, LpCode code)
{
    const LpFrame *top = lp_running.top;
    if (top->flags & LP_FRAME_PENDING &&
        (site->in_stub || (site->group == LP_GROUP_LOADER && sp == top->sp))) {
        advance_pending(site, sp, target, code);
        return true;
    }
    return false;
}

/* The binder's own work is all in the loader, so a call out of it is the one that it has bound. */
static bool is_bound_call(const LpSite *site, LpCode code)
{
    if (!(lp_running.top->flags & LP_FRAME_PENDING) || site->group != LP_GROUP_LOADER ||
        code.group == LP_GROUP_LOADER)
        return false;
    uintptr_t function = lp_guest_function_start(site->return_to);
    return lp_table_find(&binders, &function) != LP_NONE;
}

/* For an auditor that wants to see the result, the binder calls the target instead of jumping.
   With no return address, the return takes the slow way, which gives the loader a frame again. */
static void enter_audited(uintptr_t sp, uintptr_t target, LpCode code)
{
    LpFrame call = leave_pending();
    if (!is_inner_call(call.pending.site->group, code.group))
        lp_begin_call(node_for(call.pending.site, call.pending.namer, target), sp, 0);
}

void lp_flow_call(LpSite *site, uintptr_t sp, uintptr_t target)
{
    LpCode code = lp_guest_code(target);
    if (code.spot == LP_AT_STUB)
        enter_stub(site, sp, site->return_to);
    else if (is_bound_call(site, code))
        enter_audited(sp, target, code);
    else if (!is_inner_call(site->group, code.group) &&
             !(is_opaque(site->group) && is_loader_within_libc(target)))
        lp_begin_call(node_for(site, NULL, target), sp, site->return_to);
}

static void enter_by_jump(LpSite *site, uintptr_t sp, uintptr_t target, LpCode code)
{
    if (code.spot == LP_AT_STUB)
        enter_stub(site, sp, inherited_return(sp));
    else
        enter(node_for(site, NULL, target), sp, inherited_return(sp));
}

/* The stack pointer that setjmp saves lies below its arguments, where they go on the stack. A later
   call with fewer lies above it, and so is not unwound by it. */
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

/* For a stack pointer that is near no frame. Locals may be of any size, so distance alone does not
   show a change of stack. */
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
    if (!lp_stacks_unwind(sp))
        find_distant_stack(sp, arrival);
    else if (arrival == BY_JUMP && !is_opaque(code.group))
        leave_calls_near(sp, target);
    if (is_opaque(code.group) ? !top_is_opaque() : top_is_opaque() || at_base())
        adopt(sp, target);
}

static void begin_coroutine(uintptr_t sp, uintptr_t target, LpCode code)
{
    lp_stacks_begin_coroutine(sp);
    enter_by_jump(&lp_no_site, sp, target, code);
}

/* For a jump to what looks like a function's entry. A coroutine whose stack is one of the locals
   would begin with the stack pointer as a call leaves it. */
static bool keeps_locals(const LpSite *site, uintptr_t sp)
{
    enum { CALL_ALIGNMENT = 16 };
    if (sp > lp_running.top->sp)
        return false;
    if (lp_running.top->sp - sp <= LP_STACK_REACH)
        return true;
    if (site->moves_stack && (sp + LP_WORD) % CALL_ALIGNMENT == 0)
        return false;
    return lp_running.stack == lp_running.strand->home && lp_stacks_is_deeper_at_home(sp);
}

static void jump_from_opaque(LpSite *site, uintptr_t sp, uintptr_t target, LpCode code)
{
    if (lp_running.top->flags & LP_FRAME_STARTUP && sp >= lp_running.top->startup_sp &&
        !is_opaque(code.group)) {
        lp_close_frame();
        lp_begin_call(node_for(&lp_no_site, NULL, target), sp, 0);
    } else if (sp > lp_running.top->sp ||
               (code.spot == LP_AT_INSIDE && !is_inner_call(site->group, code.group))) {
        resume(sp, target, code, BY_JUMP);
    } else if (code.spot == LP_AT_STUB || !is_inner_call(site->group, code.group)) {
        enter_by_jump(site, sp, target, code);
    }
}

/* As a switch or a computed goto does, wherever the function's locals have taken the stack pointer.
 */
static bool stays_in_running_function(uintptr_t sp, uintptr_t target)
{
    return sp < lp_running.top->sp && !at_base() && lp_guest_function_start(target) &&
           tail_frame_of(lp_guest_routine_around(target), lp_running.top->sp);
}

static void jump_from_program(LpSite *site, uintptr_t sp, uintptr_t target, LpCode code)
{
    bool at_entry = code.spot == LP_AT_ENTRY || code.spot == LP_AT_STUB;
    if (sp == lp_running.top->sp) {
        if (code.spot != LP_AT_INSIDE || is_opaque(code.group)) {
            enter_by_jump(site, sp, target, code);
            return;
        }
        /* Without symbols a function's cold part passes for a tail call, until it jumps back. */
        LpFrame *earlier = tail_frame_of(lp_guest_routine_around(target), sp);
        if (earlier)
            lp_close_frames_above(earlier);
    } else if (!at_entry) {
        if (site->moves_stack)
            lp_stacks_find_suspended_call(sp, target);
        if (site->moves_stack ? !stays_in_running_function(sp, target) : sp > lp_running.top->sp)
            resume(sp, target, code, BY_JUMP);
    } else if (keeps_locals(site, sp)) {
        /* With its locals still in place, a function jumps only to its own cold part, unless it
           has pushed a return address by hand. */
        if (is_opaque(code.group) || code.spot == LP_AT_STUB)
            enter_by_jump(site, sp, target, code);
    } else if (sp - lp_running.top->sp <= LP_STACK_REACH && lp_stacks_unwind(sp)) {
        enter_by_jump(site, sp, target, code);
    } else if (site->moves_stack) {
        begin_coroutine(sp, target, code);
    }
}

void lp_flow_jump(LpSite *site, uintptr_t sp, uintptr_t target)
{
    LpCode code = lp_guest_code(target);
    if (pass_through_stub(site, sp, target, code))
        return;
    if (is_opaque(site->group))
        jump_from_opaque(site, sp, target, code);
    else
        jump_from_program(site, sp, target, code);
}

void lp_flow_return(LpSite *site, uintptr_t sp, uintptr_t target)
{
    LpCode code = lp_guest_code(target);
    if (pass_through_stub(site, sp, target, code))
        return;
    if (is_opaque(site->group) && is_opaque(code.group) && sp <= lp_running.top->sp)
        return;

    bool pops_top = sp - LP_WORD == lp_running.top->sp;
    if (pops_top)
        lp_note_result(lp_running.top);
    if (pops_top && target == ~lp_running.top->return_to) {
        lp_stacks_unwind(sp);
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
    if (!is_opaque(lp_guest_code(ip).group)) {
        lp_begin_call(node_for(&lp_no_site, NULL, ip), sp, 0);
        return;
    }
    lp_begin_call(lp_tree_child(lp_tree.process, &lp_no_site, loader), UINTPTR_MAX - 1, 0);
    lp_running.top->flags |= LP_FRAME_STARTUP;
    lp_running.top->startup_sp = sp;
}

void lp_flow_start_thread(uintptr_t sp, uintptr_t ip)
{
    lp_running.stack->high = sp + LP_STACK_HEADROOM;
    if (!is_opaque(lp_guest_code(ip).group))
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

    /* No code calls a handler, so one that belongs to a library makes no library call. */
    static LpSite of_the_kernel = {.group = LP_GROUP_LOADER};
    LpCode code = lp_guest_code(handler);
    if (code.spot == LP_AT_STUB)
        enter_stub(&of_the_kernel, sp, lp_guest_word(sp));
    else if (!is_opaque(code.group))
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
    else if (sp < lp_running.top->sp && code.spot == LP_AT_ENTRY &&
             !(is_opaque(code.group) && top_is_opaque()))
        enter_by_jump(&lp_no_site, sp, ip, code);
}

void lp_flow_enter_wrapper(LpSite *site, uintptr_t sp, uintptr_t wrapper)
{
    uintptr_t return_to = inherited_return(sp);
    LpRoutine *routine = lp_guest_routine_around(wrapper);
    lp_begin_call(lp_tree_child(lp_running.top->context, site, routine), sp, return_to);
    lp_running.top->flags |= LP_FRAME_WRAPPER;
}

/* The wrapped call was counted, or found to be an inner one, before it was diverted. */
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
    if (at_base())
        return;
    lp_begin_call(lp_tree_child(top->context, site, region), top->sp, top->return_to);
    lp_running.top->flags |= LP_FRAME_REGION;
}

void lp_flow_end_region(void)
{
    if (lp_running.top->flags & LP_FRAME_REGION)
        lp_close_frame();
}
