/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "engine/frames.h"

#include "engine/guest.h"

LpRunning lp_running;

void lp_update_collection(void)
{
    bool toggled = lp_running.stack->toggled && !lp_running.strand->ignores_toggles;
    bool on = !lp_running.stopped && lp_running.strand->collecting != toggled;
    lp_running.mask = on ? UINT64_MAX : 0;
    lp_running.counters = on ? lp_running.strand->counters : lp_running.idle_counters;
}

static void toggle_collection(void)
{
    lp_running.stack->toggled = !lp_running.stack->toggled;
    lp_update_collection();
}

static void grow_stack(void)
{
    LpStack *stack = lp_running.stack;
    size_t used = (size_t)(stack->end - stack->frames), capacity = used * 2;
    stack->frames = lp_reallocate(stack->frames, capacity, sizeof(LpFrame));
    lp_running.top = stack->frames + used - 1;
    lp_running.end = stack->end = stack->frames + capacity;
}

LpFrame *lp_open_frame(LpNode *node, uintptr_t sp, uintptr_t return_to)
{
    if (lp_running.top + 1 == lp_running.end)
        grow_stack();
    return lp_push(node, sp, return_to, true);
}

LpFrame *lp_continue_frame(const LpFrame *original, uintptr_t sp, uintptr_t return_to)
{
    LpNode *context = original->context; /* growing the stack moves the original */
    LpFrame *frame = lp_open_frame(original->node, sp, return_to);
    frame->context = context;
    return frame;
}

void lp_measure_call(LpFrame *frame)
{
    LpCallStats *stats = frame->node->routine->stats;
    frame->flags &= ~LP_FRAME_UNCOUNTED;
    frame->flags |= LP_FRAME_MEASURED | (lp_running.mask ? 0 : LP_FRAME_UNCOUNTED);
    frame->call.self = 0;
    frame->call.result_unit =
        stats->rule && lp_running.mask ? lp_call_stats_enter(stats, frame->sp) : 0;
}

void lp_begin_call(LpNode *node, uintptr_t sp, uintptr_t return_to)
{
    LpRoutine *routine = node->routine;
    LpFrame *frame = lp_open_frame(node, sp, return_to);
    if (routine->toggles && !(frame->flags & LP_FRAME_NESTED)) {
        frame->flags |= LP_FRAME_TOGGLED;
        frame->return_to = ~lp_guest_word(sp);
        toggle_collection();
    }
    lp_count_call(node);
    if (routine->stats)
        lp_measure_call(frame);
    if (routine->watched) {
        frame->flags |= LP_FRAME_HAS_ARGUMENT;
        frame->call.first_argument = lp_guest_argument(0, sp);
    }
}

void lp_close_frame(void)
{
    LpFrame *frame = lp_running.top;
    LP_ASSERT(frame > lp_running.stack->frames);
    if (!lp_running.timed)
        frame->entry.ns = 0; /* a push that is not detailed leaves it unset */
    lp_pop(true);
    if (frame->flags & LP_FRAME_SIGNAL)
        lp_running.stack->last_signal = frame->signal.previous;
    if (frame->flags & LP_FRAME_TOGGLED)
        toggle_collection();
}

void lp_close_frames_above(const LpFrame *frame)
{
    while (lp_running.top > frame)
        lp_close_frame();
}
