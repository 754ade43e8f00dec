/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/engine/stacks.h"

/* A program may have a great many coroutines, so a stack starts small. */
enum { FIRST_FRAMES = 4 };

/* `era` rises each time that the stacks are settled, which adds the costs of unfinished calls to
   the tree. The list has the most recently run stack first, so that a dump can skip the stacks that
   have not run since the last dump. */
static LpStack *all_stacks;
static uint64_t era, era_of_zeroing;

static LpCost clock_at_switch;
static LpOrdered coroutines;

LpStack *lp_first_coroutine_reaching(uintptr_t sp)
{
    _Static_assert(offsetof(LpStack, by_address) == 0, "a link points to its stack");
    return (LpStack *)lp_ordered_first_from(&coroutines, sp);
}

static void list_first(LpStack *stack)
{
    stack->era = era;
    stack->previous = NULL;
    stack->next = all_stacks;
    if (all_stacks)
        all_stacks->previous = stack;
    all_stacks = stack;
}

static void unlist(const LpStack *stack)
{
    *(stack->previous ? &stack->previous->next : &all_stacks) = stack->next;
    if (stack->next)
        stack->next->previous = stack->previous;
}

static void wake_nodes(const LpStack *stack)
{
    lp_tree_wake(stack->owner);
    for (size_t i = 0; i < stack->path_length; i++)
        lp_tree_wake(stack->owners_path[i]);
    for (const LpFrame *frame = stack->top; frame > stack->frames; frame--)
        if (frame->node != &stack->base)
            lp_tree_wake(frame->node);
}

static void note_change(LpStack *stack)
{
    if (stack->era < era_of_zeroing)
        wake_nodes(stack);
    if (stack->era != era) {
        unlist(stack);
        list_first(stack);
    }
}

/* Returns the nearest frame, from `frame` down, that is the outermost frame of its routine; or else
   the stack's first frame. Each run of nested frames remembers where it ends. So a walk of the
   stack takes time in proportion to the number of routines, and not to the depth of recursion. */
static LpFrame *outermost_from(LpFrame *frames, LpFrame *frame)
{
    LpFrame *end = frame;
    while (end > frames && end->flags & LP_FRAME_NESTED)
        end = end->skip_to ? frames + end->skip_to - 1 : end - 1;
    for (; frame > end && !frame->skip_to; frame--)
        frame->skip_to = (uint32_t)(end - frames) + 1;
    return end;
}

static void set_activity(const LpStack *stack, uint32_t active)
{
    for (LpFrame *frame = stack->top;
         (frame = outermost_from(stack->frames, frame)) > stack->frames; frame--)
        frame->node->routine->active = active;
}

void lp_stacks_update_total(void)
{
    lp_running.stack->top = lp_running.top;
    lp_running.stack->clock = lp_running.clock;
    lp_cost_add(&lp_running.thread->total, lp_cost_minus(lp_running.clock, clock_at_switch));
    clock_at_switch = lp_running.clock;
}

static void run(LpEngineThread *thread, LpStack *stack)
{
    if (lp_running.stack) {
        lp_stacks_update_total();
        set_activity(lp_running.stack, 0);
    }
    lp_running.thread = thread;
    lp_running.stack = stack;
    if (!stack)
        return;
    note_change(stack);
    set_activity(stack, LP_FRAME_NESTED);
    lp_running.top = stack->top;
    lp_running.end = stack->end;
    lp_running.clock = clock_at_switch = stack->clock;
    lp_update_collection();
}

LpNode *lp_running_node(void)
{
    LpNode *node = lp_running.top->node;
    return node == &lp_running.stack->base ? lp_running.stack->owner : node;
}

static void add_to_path(LpStack *stack, LpNode *node)
{
    size_t length = stack->path_length++;
    if (!(length & (length - 1)))
        stack->owners_path = lp_reallocate(stack->owners_path, 2 * length + 1, sizeof(LpNode *));
    stack->owners_path[length] = node;
}

/* The owner's callers are taken from the frames, since the tree folds recursion and may be cut. */
static void give_to_running_call(LpStack *stack)
{
    const LpStack *maker = lp_running.stack;
    stack->owner = lp_running_node();
    if (lp_running.top->node == &maker->base) {
        for (size_t i = 0; i < maker->path_length; i++)
            add_to_path(stack, maker->owners_path[i]);
        return;
    }
    for (LpFrame *frame = lp_running.top;
         (frame = outermost_from(maker->frames, frame)) > maker->frames; frame--)
        if (frame->node != &maker->base)
            add_to_path(stack, frame->node);
}

static LpStack *new_stack(LpNode *root)
{
    LpStack *stack = lp_allocate(1, offsetof(LpStack, base) + lp_node_size());
    lp_tree_wake(root);
    stack->owner = root;
    if (lp_running.stack && lp_running.top->node->routine->group != LP_GROUP_PROGRAM)
        give_to_running_call(stack);
    stack->base.context = root;
    stack->base.routine = stack->owner->routine;
    lp_make_room_for_frames(stack, FIRST_FRAMES);
    stack->top = stack->frames;
    *stack->top = (LpFrame){.sp = UINTPTR_MAX, .node = &stack->base, .context = root};
    list_first(stack);
    return stack;
}

static void hand_base_to_owner(LpStack *stack)
{
    LpNode *owner = stack->owner;
    for (LpEvent event = 0; event < lp_tree.event_count; event++) {
        uint64_t cost = stack->base.tallies[event].self;
        stack->base.tallies[event] = (LpTally){0};
        owner->tallies[event].self += cost;
        for (size_t i = 0; i < stack->path_length; i++)
            stack->owners_path[i]->tallies[event].inclusive += cost;
    }
}

static void close_frames(LpStack *stack)
{
    LpStack *running = lp_running.stack;
    run(lp_running.thread, stack);
    while (lp_running.top > stack->frames)
        lp_close_frame();
    run(lp_running.thread, running);
}

static void free_stack(LpStack *stack)
{
    LP_ASSERT(stack != lp_running.stack);
    if (stack->top > stack->frames)
        close_frames(stack);
    hand_base_to_owner(stack);
    if (lp_is_coroutine(stack))
        lp_ordered_remove(&coroutines, &stack->by_address);
    unlist(stack);
    lp_free(stack->owners_path);
    lp_free(stack->optional_entries);
    lp_free(stack->frames);
    lp_free(stack);
}

void lp_stacks_add_thread(LpEngineThread *thread, bool collecting)
{
    LpStack *stack = new_stack(lp_running.stack ? lp_tree.thread : lp_tree.process);
    *thread = (LpEngineThread){.home = stack, .stack = stack, .collecting = collecting};
    stack->in_use = true;
}

void lp_stacks_switch_to(LpEngineThread *thread)
{
    LP_ASSERT(thread->stack->in_use);
    if (thread != lp_running.thread)
        run(thread, thread->stack);
}

void lp_stacks_remove_thread(LpEngineThread *thread)
{
    run(thread, NULL);
    if (thread->stack != thread->home)
        free_stack(thread->stack);
    free_stack(thread->home);
    thread->stack = thread->home = NULL;
    lp_running.thread = NULL;
}

void lp_stacks_close_all(void)
{
    LpEngineThread nobody = {0};
    run(&nobody, NULL);
    for (LpStack *stack = all_stacks, *next; stack; stack = next) {
        next = stack->next; /* running it may move it to the front */
        close_frames(stack);
    }
    lp_running.thread = NULL;
}

void lp_stacks_settle(void)
{
    if (lp_running.stack)
        lp_stacks_update_total();
    for (LpStack *stack = all_stacks; stack && stack->era == era; stack = stack->next) {
        for (LpFrame *frame = stack->top; frame > stack->frames; frame--) {
            if (frame->flags & LP_FRAME_NESTED)
                continue;
            lp_add_inclusive(stack, frame, &stack->clock, true);
            lp_note_entry(stack, frame, &stack->clock, true);
        }
        hand_base_to_owner(stack);
    }
    era++;
    if (lp_running.stack)
        note_change(lp_running.stack);
}

/* A stack that has not run since the counts were zeroed has no counted call. */
void lp_stacks_visit_observed_calls(void visit(LpFrame *frame, void *context), void *context)
{
    for (LpStack *stack = all_stacks; stack && stack->era >= era_of_zeroing; stack = stack->next)
        for (LpFrame *frame = stack->top; frame > stack->frames; frame--)
            if (frame->flags & LP_FRAME_OBSERVED)
                visit(frame, context);
}

static void mark_uncounted(LpFrame *frame, void *unused)
{
    (void)unused;
    frame->flags |= LP_FRAME_UNCOUNTED;
}

/* Only the running stack's nodes are woken here. The nodes of another stack are woken when that
   stack next runs. */
void lp_stacks_zero(void)
{
    LP_ASSERT(!lp_running.stack || lp_running.stack->top == lp_running.top);
    lp_stacks_visit_observed_calls(mark_uncounted, NULL);
    era_of_zeroing = ++era;
    if (lp_running.stack)
        note_change(lp_running.stack);
}

void lp_stacks_change_to(LpStack *stack)
{
    LpEngineThread *thread = lp_running.thread;
    LpStack *left = thread->stack;
    LP_ASSERT(left == lp_running.stack && left->in_use && !stack->in_use);
    run(thread, stack);
    thread->stack = stack;
    stack->in_use = true;
    left->in_use = false;
    if (lp_is_coroutine(left) && left->top == left->frames)
        free_stack(left);
}

/* A coroutine that never finished is known to be dead once another stack takes its memory. */
static void free_coroutines_begun_between(uintptr_t low, uintptr_t high)
{
    for (LpStack *stale; (stale = lp_first_coroutine_reaching(low + LP_STACK_HEADROOM)) &&
                         stale->high < high + LP_STACK_HEADROOM && !stale->in_use;)
        free_stack(stale);
}

void lp_stacks_begin_coroutine(uintptr_t sp)
{
    uintptr_t high = sp + LP_STACK_HEADROOM;
    free_coroutines_begun_between(sp - LP_STACK_HEADROOM + 1, high);

    LpStack *stack = new_stack(lp_tree.coroutine);
    stack->high = high;
    lp_ordered_add(&coroutines, &stack->by_address, high);
    lp_stacks_change_to(stack);
}

void lp_stacks_relocate(uintptr_t sp, uintptr_t high)
{
    LpStack *stack = lp_running.stack;
    LP_ASSERT(lp_is_coroutine(stack));
    lp_ordered_remove(&coroutines, &stack->by_address);
    free_coroutines_begun_between(sp, high);
    stack->high = high;
    lp_ordered_add(&coroutines, &stack->by_address, high);
}
