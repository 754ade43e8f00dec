/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/engine/stubs.h"

#include "collector/engine/calls.h"

/* A function of the loader that PLT stubs call for lazy binding, such as _dl_runtime_resolve. */
typedef struct {
    uintptr_t key; /* the first instruction */
} Binder;

static LpTable binders = LP_TABLE_OF(Binder);

static void make_pending(LpFrame *frame, LpSite *site, const LpSite *named_by, uintptr_t return_to)
{
    frame->flags |= LP_FRAME_PENDING;
    frame->pending.site = site;
    frame->pending.named_by = named_by;
    frame->pending.return_to = return_to;
}

void lp_enter_stub(LpSite *site, uintptr_t sp, uintptr_t return_to)
{
    make_pending(lp_continue_frame(lp_running.top, sp, 0), site, site, return_to);
}

static LpFrame leave_pending(void)
{
    LpFrame frame = *lp_running.top;
    LP_ASSERT(frame.flags & LP_FRAME_PENDING);
    if (!lp_is_opaque(frame.node->routine->group)) {
        frame.pending.site->stub_owner = frame.node->routine;
        frame.pending.site->stub_instructions +=
            lp_running.clock.of[LP_INSTRUCTIONS] - frame.entry[LP_INSTRUCTIONS];
    }
    lp_close_frame();
    return frame;
}

static void begin_lazy_binding(LpFrame call, uintptr_t binder)
{
    lp_table_add(&binders, &binder);
    lp_begin_call(lp_loader_node(lp_running.top->context, call.pending.site), call.sp, 0);
    make_pending(lp_running.top, call.pending.site, call.pending.named_by, call.pending.return_to);
}

/* The header of a PLT is the only stub that reaches the loader through a slot without a name. */
static bool asks_for_binding(const LpSite *site, LpCode code)
{
    return site->in_stub && !site->slot_name && code.group == LP_GROUP_LOADER;
}

LpSite *lp_pass_through_stub(LpSite *site, uintptr_t sp, uintptr_t target, LpCode code)
{
    LpFrame *top = lp_running.top;
    if (!(top->flags & LP_FRAME_PENDING) ||
        !(site->in_stub || (site->group == LP_GROUP_LOADER && sp == top->sp)))
        return site;
    if (site->in_stub && !top->pending.named_by->slot_name)
        top->pending.named_by = site;
    if (code.spot == LP_AT_STUB)
        return NULL;
    LpFrame call = leave_pending();
    bool was_jump = call.pending.return_to != call.pending.site->return_to;
    bool stays_in_function = was_jump && code.spot == LP_AT_INSIDE && !lp_is_opaque(code.group);
    if (sp > call.sp)
        return call.pending.site;
    if (asks_for_binding(site, code))
        begin_lazy_binding(call, target);
    else if (!lp_is_inner_call(call.pending.site->group, code.group) && !stays_in_function)
        lp_enter_by_tail_call(lp_node_for(call.pending.site, call.pending.named_by, target),
                              call.sp, call.pending.return_to);
    return NULL;
}

/* The binder's own work is all within the loader. So a call from the binder that leaves the loader
   is the call that it has just bound. */
static bool is_bound_call(const LpSite *site, LpCode code)
{
    if (!(lp_running.top->flags & LP_FRAME_PENDING) || site->group != LP_GROUP_LOADER ||
        code.group == LP_GROUP_LOADER)
        return false;
    uintptr_t function = lp_guest_function_start(site->return_to);
    return lp_table_find(&binders, &function) != LP_NONE;
}

/* If an auditor (LD_AUDIT) wants to see a call's result, the binder calls the target instead of
   jumping to it. The frame gets no return address here, so its return takes the slow path, which
   gives the loader a frame again. */
bool lp_pass_through_auditor(const LpSite *site, uintptr_t sp, uintptr_t target, LpCode code)
{
    if (!is_bound_call(site, code))
        return false;
    LpFrame call = leave_pending();
    if (!lp_is_inner_call(call.pending.site->group, code.group))
        lp_begin_call(lp_node_for(call.pending.site, call.pending.named_by, target), sp, 0);
    return true;
}
