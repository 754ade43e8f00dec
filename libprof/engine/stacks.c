#include "engine/stacks.h"

enum { FIRST_FRAMES = 8 };

static LpStack *all_stacks;
static LpCost clock_at_switch;

/* Sorted by `high`, which never changes, so a switch costs one binary search. */
static struct {
    LpStack **stacks;
    size_t count, capacity;
} coroutines;

static size_t first_coroutine_reaching(uintptr_t sp)
{
    size_t low = 0, high = coroutines.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (coroutines.stacks[middle]->high < sp)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_coroutine(const LpStack *stack)
{
    return stack->base.context == lp_tree.coroutine;
}

static void register_coroutine(LpStack *stack)
{
    if (coroutines.count == coroutines.capacity) {
        coroutines.capacity = coroutines.capacity * 2 + 16;
        coroutines.stacks =
            lp_reallocate(coroutines.stacks, coroutines.capacity, sizeof(LpStack *));
    }
    size_t at = first_coroutine_reaching(stack->high);
    __builtin_memmove(&coroutines.stacks[at + 1], &coroutines.stacks[at],
                      (coroutines.count++ - at) * sizeof(LpStack *));
    coroutines.stacks[at] = stack;
}

static void unregister_coroutine(const LpStack *stack)
{
    size_t at = first_coroutine_reaching(stack->high);
    while (coroutines.stacks[at] != stack)
        at++;
    __builtin_memmove(&coroutines.stacks[at], &coroutines.stacks[at + 1],
                      (--coroutines.count - at) * sizeof(LpStack *));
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
    stack->owner = root;
    if (lp_running.stack && lp_running.top->node->routine->group != LP_GROUP_PROGRAM)
        give_to_running_call(stack);
    stack->base = (LpNode){.context = root, .routine = stack->owner->routine};
    stack->top = stack->frames = lp_allocate(FIRST_FRAMES, sizeof(LpFrame));
    stack->end = stack->frames + FIRST_FRAMES;
    *stack->top = (LpFrame){.sp = UINTPTR_MAX, .node = &stack->base, .context = root};
    stack->next = all_stacks;
    if (all_stacks)
        all_stacks->previous = stack;
    return all_stacks = stack;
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
        unregister_coroutine(stack);
    *(stack->previous ? &stack->previous->next : &all_stacks) = stack->next;
    if (stack->next)
        stack->next->previous = stack->previous;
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
    for (LpStack *stack = all_stacks; stack; stack = stack->next)
        close_frames(stack);
    lp_running.strand = NULL;
}

void lp_stacks_settle(void)
{
    if (lp_running.stack)
        save_running_stack();
    for (LpStack *stack = all_stacks; stack; stack = stack->next) {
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

void lp_stacks_begin_coroutine(uintptr_t sp)
{
    uintptr_t high = sp + LP_STACK_HEADROOM;
    size_t at = first_coroutine_reaching(high);
    LpStack *abandoned = at < coroutines.count ? coroutines.stacks[at] : NULL;
    if (abandoned && abandoned->high == high && !abandoned->in_use)
        free_stack(abandoned);

    LpStack *stack = new_stack(lp_tree.coroutine);
    stack->high = high;
    register_coroutine(stack);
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
    size_t at = first_coroutine_reaching(sp);
    LpStack *stack = at < coroutines.count ? coroutines.stacks[at] : NULL;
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
