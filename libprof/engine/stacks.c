/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "engine/stacks.h"

#include "engine/guest.h"

enum { FIRST_FRAMES = 8 };

/* In order of their eras, latest first, so that a dump need not visit those that lay still. */
static LpStack *all_stacks;
static uint64_t era, era_of_zeroing;

static LpCost clock_at_switch;
static LpOrdered coroutines;

static LpStack *first_coroutine_reaching(uintptr_t sp)
{
    _Static_assert(offsetof(LpStack, by_address) == 0, "a link points to its stack");
    return (LpStack *)lp_ordered_first_from(&coroutines, sp);
}

static bool is_coroutine(const LpStack *stack)
{
    return stack->base.context == lp_tree.coroutine;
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

/* The next frame down that is its routine's outermost, or else the stack's first. A run of nested
   frames remembers where it ends, so that a walk costs the number of routines and not the depth of
   their recursion. */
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

static void save_running_stack(void)
{
    lp_running.stack->top = lp_running.top;
    lp_running.stack->clock = lp_running.clock;
    lp_cost_add(&lp_running.strand->total, lp_cost_minus(lp_running.clock, clock_at_switch));
    clock_at_switch = lp_running.clock;
}

static void run(LpStrand *strand, LpStack *stack)
{
    if (lp_running.stack) {
        save_running_stack();
        set_activity(lp_running.stack, 0);
    }
    lp_running.strand = strand;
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

/* The tree cannot give the path, since it folds recursion and may be cut. */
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
    LpStack *stack = lp_allocate(1, sizeof *stack);
    lp_tree_wake(root);
    stack->owner = root;
    if (lp_running.stack && lp_running.top->node->routine->group != LP_GROUP_PROGRAM)
        give_to_running_call(stack);
    stack->base = (LpNode){.context = root, .routine = stack->owner->routine};
    stack->top = stack->frames = lp_allocate(FIRST_FRAMES, sizeof(LpFrame));
    stack->end = stack->frames + FIRST_FRAMES;
    *stack->top = (LpFrame){.sp = UINTPTR_MAX, .node = &stack->base, .context = root};
    list_first(stack);
    return stack;
}

static void hand_base_to_owner(LpStack *stack)
{
    LpCost cost = {.ns = stack->base.self_ns, .instructions = stack->base.self_instructions};
    stack->base.self_ns = stack->base.self_instructions = 0;
    stack->base.inclusive = (LpCost){0};
    stack->owner->self_ns += cost.ns;
    stack->owner->self_instructions += cost.instructions;
    for (size_t i = 0; i < stack->path_length; i++)
        lp_cost_add(&stack->owners_path[i]->inclusive, cost);
}

static void close_frames(LpStack *stack)
{
    LpStack *running = lp_running.stack;
    run(lp_running.strand, stack);
    while (lp_running.top > stack->frames)
        lp_close_frame();
    run(lp_running.strand, running);
}

/* The stack must not be the running one. */
static void free_stack(LpStack *stack)
{
    if (stack->top > stack->frames)
        close_frames(stack);
    hand_base_to_owner(stack);
    if (is_coroutine(stack))
        lp_ordered_remove(&coroutines, &stack->by_address);
    unlist(stack);
    lp_free(stack->owners_path);
    lp_free(stack->frames);
    lp_free(stack);
}

void lp_strand_create(LpStrand *strand, bool collecting)
{
    LpStack *stack = new_stack(lp_running.stack ? lp_tree.thread : lp_tree.process);
    *strand = (LpStrand){.home = stack, .stack = stack, .collecting = collecting};
    stack->in_use = true;
}

void lp_strand_run(LpStrand *strand)
{
    if (strand != lp_running.strand)
        run(strand, strand->stack);
}

void lp_strand_destroy(LpStrand *strand)
{
    run(strand, NULL);
    if (strand->stack != strand->home)
        free_stack(strand->stack);
    free_stack(strand->home);
    strand->stack = strand->home = NULL;
    lp_running.strand = NULL;
}

void lp_stacks_close_all(void)
{
    LpStrand nobody = {0};
    run(&nobody, NULL);
    for (LpStack *stack = all_stacks, *next; stack; stack = next) {
        next = stack->next; /* running it may move it to the front */
        close_frames(stack);
    }
    lp_running.strand = NULL;
}

void lp_stacks_settle(void)
{
    if (lp_running.stack)
        save_running_stack();
    for (LpStack *stack = all_stacks; stack && stack->era == era; stack = stack->next) {
        for (LpFrame *frame = stack->top; frame > stack->frames; frame--) {
            if (frame->flags & LP_FRAME_NESTED)
                continue;
            LpCost since = lp_cost_minus(stack->clock, frame->entry);
            if (!lp_running.timed)
                since.ns = 0;
            lp_cost_add(&frame->node->inclusive, since);
            frame->entry = stack->clock;
        }
        hand_base_to_owner(stack);
    }
    era++;
    if (lp_running.stack)
        note_change(lp_running.stack);
}

/* A stack that has not run since the counts were zeroed has no counted call. */
static void visit_measured_frames(void visit(LpFrame *frame))
{
    for (LpStack *stack = all_stacks; stack && stack->era >= era_of_zeroing; stack = stack->next)
        for (LpFrame *frame = stack->top; frame > stack->frames; frame--)
            if (frame->flags & LP_FRAME_MEASURED)
                visit(frame);
}

static void enter_open_call(LpFrame *frame)
{
    lp_record_measure(frame);
}

static void withdraw_open_call(LpFrame *frame)
{
    if (frame->flags & LP_FRAME_UNCOUNTED)
        return;
    LpRoutine *routine = frame->node->routine;
    uint64_t cost = frame->call.self;
    routine->stats->buckets[cost ? 64 - __builtin_clzll(cost) : 0]--;
    routine->counted_cost -= cost;
}

static void uncount(LpFrame *frame)
{
    frame->flags |= LP_FRAME_UNCOUNTED;
}

void lp_stacks_enter_open_calls(void)
{
    visit_measured_frames(enter_open_call);
}

void lp_stacks_withdraw_open_calls(void)
{
    visit_measured_frames(withdraw_open_call);
}

void lp_stacks_zero(void)
{
    visit_measured_frames(uncount);
}

void lp_stacks_wake_nodes(void)
{
    era_of_zeroing = ++era;
    if (lp_running.stack)
        note_change(lp_running.stack);
}

static void change_stack(LpStack *stack)
{
    LpStrand *strand = lp_running.strand;
    LpStack *left = strand->stack;
    run(strand, stack);
    strand->stack = stack;
    stack->in_use = true;
    left->in_use = false;
    if (is_coroutine(left) && left->top == left->frames)
        free_stack(left);
}

/* For memory that has come to be another stack's. */
static void free_coroutines_begun_between(uintptr_t low, uintptr_t high)
{
    for (LpStack *stale; (stale = first_coroutine_reaching(low + LP_STACK_HEADROOM)) &&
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
    change_stack(stack);
}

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
   returned, frames come to lie in the array, and what we know of the coroutine is stale. */
static bool lies_within_one_frame(const LpStack *coroutine, const LpFrame *frame)
{
    while (frame->sp < coroutine->top->sp)
        frame--;
    return frame->sp >= coroutine->high - LP_STACK_HEADROOM + LP_WORD;
}

static LpStack *parked_coroutine_holding(uintptr_t sp)
{
    LpStack *stack = first_coroutine_reaching(sp);
    return stack && !stack->in_use && range_holding(stack, stack->top, sp, 0) ? stack : NULL;
}

static LpStack *stack_holding(uintptr_t sp)
{
    LpStack *running = lp_running.stack, *home = lp_running.strand->home;
    if (sp - lp_running.top->sp <= LP_WORD)
        return running;
    LpStack *parked = parked_coroutine_holding(sp);
    if (parked && sp - parked->top->sp <= LP_WORD)
        return parked;
    if (home != running && sp - home->top->sp <= LP_WORD)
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

/* Whether the running coroutine's return addresses, beneath `top`, also lie `distance` away. */
static bool is_copied(const LpFrame *top, uintptr_t distance)
{
    const LpStack *stack = lp_running.stack;
    if (!is_coroutine(stack) || stack->last_signal ||
        top->sp + distance == lp_running.strand->home->top->sp)
        return false;
    for (const LpFrame *frame = top; frame > stack->frames; frame--)
        if (frame->sp != top->sp && frame->return_to && !(frame->flags & LP_FRAME_TOGGLED) &&
            lp_guest_word(frame->sp + distance) != frame->return_to)
            return false;
    return true;
}

/* The coroutine now lies from `sp` up to `high`. */
static void relocate_running_coroutine(uintptr_t sp, uintptr_t high)
{
    LpStack *stack = lp_running.stack;
    lp_ordered_remove(&coroutines, &stack->by_address);
    free_coroutines_begun_between(sp, high);
    stack->high = high;
    lp_ordered_add(&coroutines, &stack->by_address, high);
}

static void move_running_coroutine(uintptr_t distance)
{
    for (LpFrame *frame = lp_running.top; frame > lp_running.stack->frames; frame--)
        frame->sp += distance;
    relocate_running_coroutine(lp_running.top->sp, lp_running.stack->high + distance);
}

bool lp_stacks_extend_upwards(uintptr_t sp)
{
    const LpStack *stack = lp_running.stack;
    if (!is_coroutine(stack) || sp - stack->high > LP_STACK_REACH ||
        (lp_running.top > stack->frames && stack->frames[1].return_to))
        return false;
    relocate_running_coroutine(sp, sp + LP_STACK_HEADROOM);
    return lp_stacks_unwind(sp);
}

void lp_stacks_find_suspended_call(uintptr_t sp, uintptr_t target)
{
    uintptr_t call_sp = sp - LP_WORD;
    LpStack *parked = first_coroutine_reaching(sp);
    LpFrame *call =
        parked && !parked->in_use ? call_returning_to(parked, parked->top, target) : NULL;
    if (call && call->sp == call_sp) {
        change_stack(parked);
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
    const LpStack *home = lp_running.strand->home;
    const LpFrame *top = home == lp_running.stack ? lp_running.top : home->top;
    return sp <= top->sp && lp_guest_is_on_thread_stack(home->high - LP_STACK_HEADROOM, sp);
}

void lp_stacks_go_home(void)
{
    if (lp_running.stack != lp_running.strand->home)
        change_stack(lp_running.strand->home);
}

bool lp_stacks_unwind(uintptr_t sp)
{
    LpStack *stack = stack_holding(sp);
    if (!stack)
        return false;
    if (stack != lp_running.stack)
        change_stack(stack);
    LpFrame *range = range_holding(stack, lp_running.top, sp, LP_STACK_REACH);
    while ((range && lp_running.top > range) || lp_running.top->sp < sp)
        lp_close_frame();
    return true;
}
