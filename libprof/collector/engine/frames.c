/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/engine/frames.h"

#include "collector/engine/guest.h"

LpRunning lp_running;

static const LpSampler *sampler;

static bool is_toggled(const LpEngineThread *thread, const LpStack *stack)
{
    return stack->toggled && !thread->ignores_toggles;
}

void lp_update_collection(void)
{
    const LpEngineThread *thread = lp_running.thread;
    if (!thread)
        return;
    bool on = !lp_running.stopped && thread->collecting != is_toggled(thread, lp_running.stack);
    lp_running.mask = on ? UINT64_MAX : 0;
    lp_running.counters = thread->counters[on] ? *thread->counters[on] : NULL;
}

bool lp_is_collecting(const LpEngineThread *thread)
{
    return thread->collecting != is_toggled(thread, thread->stack);
}

void lp_set_collection(LpEngineThread *thread, bool on)
{
    thread->collecting = on != is_toggled(thread, thread->stack);
    lp_update_collection();
}

void lp_set_stopped(bool stopped)
{
    lp_running.stopped = stopped;
    lp_update_collection();
}

void lp_resume_counting(uintptr_t counter)
{
    lp_running.counter = counter;
}

static void toggle_collection(void)
{
    lp_running.stack->toggled = !lp_running.stack->toggled;
    lp_update_collection();
}

void lp_make_room_for_frames(LpStack *stack, size_t capacity)
{
    stack->frames = lp_reallocate(stack->frames, capacity, sizeof(LpFrame));
    stack->end = stack->frames + capacity;
    if (lp_optional_event_count())
        stack->optional_entries = lp_reallocate(stack->optional_entries, capacity,
                                                lp_optional_event_count() * sizeof(uint64_t));
}

static void grow_stack(void)
{
    LpStack *stack = lp_running.stack;
    size_t used = (size_t)(stack->end - stack->frames);
    lp_make_room_for_frames(stack, used * 2);
    lp_running.top = stack->frames + used - 1;
    lp_running.end = stack->end;
}

LpFrame *lp_open_frame(LpNode *node, uintptr_t sp, uintptr_t return_to)
{
    LP_ASSERT(lp_running.top >= lp_running.stack->frames && lp_running.top < lp_running.end);
    LP_ASSERT(node->is_awake || node == &lp_running.stack->base);
    if (lp_running.top + 1 == lp_running.end)
        grow_stack();
    return lp_push(lp_running.top, node, sp, return_to, true);
}

LpFrame *lp_continue_frame(const LpFrame *original, uintptr_t sp, uintptr_t return_to)
{
    LpNode *context = original->context; /* growing the stack moves the original */
    LpFrame *frame = lp_open_frame(original->node, sp, return_to);
    frame->context = context;
    return frame;
}

void lp_set_sampler(const LpSampler *chosen)
{
    sampler = chosen;
}

void lp_sample_all_calls(bool on)
{
    lp_running.alarm = on ? LP_LONGEST_COUNTDOWN : 0;
}

static void offer_to_sampler(LpFrame *frame)
{
    if (!sampler) {
        frame->node->countdown = LP_NEVER_SAMPLED;
    } else if (sampler->enter(frame)) {
        frame->flags |= LP_FRAME_SAMPLED;
        frame->return_to = ~lp_guest_return_address(frame->sp);
    }
}

void lp_begin_call(LpNode *node, uintptr_t sp, uintptr_t return_to)
{
    LpFrame *frame = lp_open_frame(node, sp, return_to);
    if (node->routine->toggles && !(frame->flags & LP_FRAME_NESTED)) {
        frame->flags |= LP_FRAME_TOGGLED;
        frame->return_to = ~lp_guest_return_address(sp);
        toggle_collection();
    }
    lp_count_call(node, node->routine);
    if (node->routine->is_observed)
        lp_observe_entry(frame, node);
    if (lp_is_due(node))
        offer_to_sampler(frame);
    else
        node->countdown--;
}

void lp_close_frame(void)
{
    LpFrame *frame = lp_running.top;
    LP_ASSERT(!lp_is_at_base());
    LP_ASSERT(frame->node->routine->active);
    if (frame->flags & LP_FRAME_SAMPLED)
        sampler->leave(frame);
    lp_pop(frame, true);
    if (frame->flags & LP_FRAME_SIGNAL) {
        LP_ASSERT(frame == lp_running.stack->frames + lp_running.stack->last_signal);
        lp_running.stack->last_signal = frame->signal.previous;
    }
    if (frame->flags & LP_FRAME_TOGGLED)
        toggle_collection();
}

void lp_close_frames_above(const LpFrame *frame)
{
    while (lp_running.top > frame)
        lp_close_frame();
}

void lp_rehearse_calls(void run(LpSite *site))
{
    LP_ASSERT(lp_is_at_base());
    LpRoutine routine = {.kind = LP_LIBRARY};
    lp_offer_to_observers(&routine, "");
    LpNode node = {.countdown = LP_NEVER_SAMPLED, .context = &node, .routine = &routine};
    LpNode base;
    __builtin_memcpy(&base, &lp_running.stack->base, lp_node_size());
    LpRunning before = lp_running;
    lp_running.mask = UINT64_MAX;
    run(&(LpSite){.context = lp_running.top->context, .node = &node});
    lp_running = before;
    __builtin_memcpy(&lp_running.stack->base, &base, lp_node_size());
}
