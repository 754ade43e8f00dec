/* Runs a random program on the fake guest. The engine is told only what the tool would see:
   addresses and stack pointers. The model knows what each transfer means, and keeps its own books.
 */
#ifndef LP_RANDOM_RUN_H
#define LP_RANDOM_RUN_H

#include "collector/engine/flow.h"
#include "collector/engine/stacks.h"
#include "fake_guest.h"

enum { THREADS = 3, MOST_DEPTH = 48, LOCALS = 40, SIGNAL_FRAME = 1024, SIGNAL_STACK = 0x10000 };

typedef struct {
    LpCost self[FUNCTIONS];
    uint64_t calls[FUNCTIONS][FUNCTIONS]; /* by caller and callee */
    LpCost inclusive[FUNCTIONS][FUNCTIONS];
} Books;

/* A call that has not returned. One that has made a tail call stays, under its successor. */
typedef struct {
    Function code;      /* what is running */
    Function payer;     /* whose self cost that is */
    Function as_caller; /* the payer, or a root for the code that starts a stack */
    Function caller;
    bool is_counted;
    uintptr_t sp, return_to;
    uintptr_t interrupted_sp, interrupted_ip; /* of a signal handler */
    bool on_signal_stack;
} Call;

/* The first THREADS are those threads' own, and the others are for coroutines. */
typedef struct {
    Call calls[MOST_DEPTH + 8];
    unsigned depth; /* 0 if the stack is free */
    bool is_parked;
    bool made_within[FUNCTIONS][FUNCTIONS]; /* the arcs that the cost of starting it is in */
} Stack;

typedef struct {
    LpEngineThread engine;
    Stack *stack; /* NULL if there is no such thread */
    LpCost total;
} Thread;

static struct {
    Books books;
    LpCost total;
    Stack stacks[STACKS];
    Thread threads[THREADS], *thread;
    bool is_bound[LOADER];
    uintptr_t counter;
} model;

static inline Call *top(void)
{
    return &model.thread->stack->calls[model.thread->stack->depth - 1];
}

static inline void push(Call call)
{
    Stack *stack = model.thread->stack;
    REQUIRE(stack->depth < LP_LENGTH(stack->calls));
    stack->calls[stack->depth++] = call;
}

static inline LpSite *any_site(void)
{
    return &guest.sites[top()->code][random_below(SITES)];
}

static inline Function any_program_function(void)
{
    return 1 + random_below(FIRST_LIBC - 1);
}

static inline uintptr_t body_sp(const Call *call)
{
    return call->sp - LOCALS;
}

static inline bool is_starting(void)
{
    return top()->as_caller != top()->payer;
}

/* A cost is inside the outermost call of each function on the stack. */
static inline void find_arcs_around(bool arcs[FUNCTIONS][FUNCTIONS])
{
    const Stack *stack = model.thread->stack;
    bool seen[FUNCTIONS] = {false};
    if (is_starting())
        memcpy(arcs, stack->made_within, sizeof stack->made_within);
    for (const Call *call = stack->calls; call <= top(); call++) {
        if (call->is_counted && !seen[call->payer])
            arcs[call->caller][call->payer] = true;
        seen[call->payer] |= call->is_counted;
    }
}

static inline void book(Function payer, LpCost cost)
{
    bool arcs[FUNCTIONS][FUNCTIONS] = {{false}};
    find_arcs_around(arcs);
    for (Function caller = 0; caller < FUNCTIONS; caller++)
        for (Function callee = 0; callee < FUNCTIONS; callee++)
            if (arcs[caller][callee])
                lp_cost_add(&model.books.inclusive[caller][callee], cost);
    lp_cost_add(&model.books.self[payer], cost);
    lp_cost_add(&model.thread->total, cost);
    lp_cost_add(&model.total, cost);
}

static inline void work(void)
{
    LpCost cost = {.of[LP_INSTRUCTIONS] = random_below(100)};
    cost.of[LP_NS] = lp_tree.main_event == LP_NS ? random_below(1000) : 0;
    book(top()->payer, cost);
    lp_charge(model.counter += cost.of[LP_INSTRUCTIONS], lp_calls_need_detail());
    if (lp_tree.main_event == LP_NS)
        lp_add_cost(LP_NS, cost.of[LP_NS]);
}

/* Where a new call lies. A tail call takes over all of its predecessor's place. */
static inline Call place_at(uintptr_t sp, uintptr_t return_to)
{
    *stack_word(sp) = return_to;
    return (Call){.sp = sp, .return_to = return_to, .on_signal_stack = top()->on_signal_stack};
}

static inline void enter_counted(Call call, Function callee)
{
    call.code = code_of(callee);
    call.payer = call.as_caller = callee;
    call.caller = top()->as_caller;
    call.is_counted = true;
    model.books.calls[call.caller][callee]++;
    push(call);
    book(callee, (LpCost){.of[LP_LIBRARY_CALLS] = is_library(callee)});

    /* A tail call that closes a loop carries on the earlier call. */
    Stack *stack = model.thread->stack;
    for (unsigned i = stack->depth - 1; i-- && stack->calls[i].sp == call.sp;) {
        if (stack->calls[i].is_counted && stack->calls[i].payer == callee) {
            stack->depth = i + 1;
            top()->code = call.code;
        }
    }
}

/* The counting rule: what a library or the loader calls in the library is no call of its own. */
static inline void enter(Call call, Function callee)
{
    LpGroup from = group_of(top()->code);
    if (!is_library(callee) || (from != group_of(callee) && from != LP_GROUP_LOADER)) {
        enter_counted(call, callee);
        return;
    }
    call.code = code_of(callee);
    call.payer = top()->payer;
    call.as_caller = top()->as_caller;
    call.is_counted = false;
    push(call);
}

static inline void return_from(LpSite *site)
{
    Call call = *top();
    while (top()->sp == call.sp)
        model.thread->stack->depth--;
    lp_flow_return(site, call.sp + LP_CALL_PUSH, call.return_to);
    if (call.interrupted_sp)
        lp_flow_leave_signal(call.interrupted_sp, call.interrupted_ip);
}

static inline void interrupt(uintptr_t sp, uintptr_t ip)
{
    uintptr_t handler_sp = sp - SIGNAL_FRAME, first_sp = model.thread->stack->calls[0].sp;
    bool moves = !top()->on_signal_stack && random_below(2);
    if (moves)
        handler_sp = random_below(2) ? first_sp + SIGNAL_STACK : first_sp - SIGNAL_STACK;
    Call call = place_at(handler_sp, middle_of(FIRST_LIBC));
    call.on_signal_stack |= moves;
    call.interrupted_sp = sp;
    call.interrupted_ip = ip;
    Function handler = any_program_function();
    enter_counted(call, handler);
    lp_flow_enter_signal(handler_sp, entry_of(handler), ip);
}

/* For the moments between a call and its callee. */
static inline void work_in_passing(uintptr_t sp, uintptr_t ip)
{
    work();
    if (is_starting() || random_below(8))
        return;
    interrupt(sp, ip);
    work();
    return_from(any_site());
    work();
}

/* Such as an IFUNC resolver. */
static inline void let_loader_call_library(void)
{
    LpSite *site = any_site();
    enter(place_at(body_sp(top()) - LP_CALL_PUSH, site->return_to), FIRST_LIBC);
    lp_flow_call(site, top()->sp, entry_of(FIRST_LIBC));
    work();
    return_from(any_site());
    work();
}

static inline void bind_lazily(uintptr_t sp, Function callee)
{
    lp_flow_jump(&guest.stub_sites[callee], sp, stub_of(callee) + STUB_SIZE / 2);
    work();
    lp_flow_jump(&guest.first_stub_site, sp - 2 * LP_WORD, entry_of(LOADER));
    enter_counted(place_at(sp, *stack_word(sp)), LOADER);
    work_in_passing(body_sp(top()), middle_of(LOADER));
    let_loader_call_library();
    lp_flow_jump(any_site(), sp, entry_of(callee));
    model.thread->stack->depth--;
    model.is_bound[callee] = true;
}

static inline void make_call(bool is_tail)
{
    Function callee = 1 + random_below(LOADER - 1);
    bool by_stub = callee == MEMMOVE || random_below(2);
    LpSite *site = any_site();
    Call call = is_tail ? *top() : place_at(body_sp(top()) - LP_CALL_PUSH, site->return_to);
    (is_tail ? lp_flow_jump : lp_flow_call)(site, call.sp,
                                            by_stub ? stub_of(callee) : entry_of(callee));
    if (by_stub) {
        work_in_passing(call.sp, stub_of(callee));
        if (model.is_bound[callee])
            lp_flow_jump(&guest.stub_sites[callee], call.sp, entry_of(callee));
        else
            bind_lazily(call.sp, callee);
    }
    enter(call, callee);
}

static inline void long_jump(void)
{
    Stack *stack = model.thread->stack;
    Call *target = &stack->calls[random_below(stack->depth)];
    if (group_of(target->code) != LP_GROUP_PROGRAM || target[1].sp == target->sp)
        return;
    lp_flow_jump(any_site(), body_sp(target), middle_of(target->code));
    stack->depth = (unsigned)(target - stack->calls) + 1;
}

/* The library call that made a stack pays for the code that starts it. */
static inline void start_stack(Stack *stack, Function payer, Function root)
{
    uintptr_t sp = STACK_AREA + (uintptr_t)(stack - model.stacks) * STACK_SIZE + STACK_SIZE / 2;
    bool arcs[FUNCTIONS][FUNCTIONS] = {{false}};
    if (payer != root)
        find_arcs_around(arcs);
    memcpy(stack->made_within, arcs, sizeof arcs);
    stack->calls[0] = (Call){.code = FIRST_LIBC, .payer = payer, .as_caller = root, .sp = sp};
    stack->depth = 1;
    stack->is_parked = false;
}

static inline void run_thread(Thread *thread)
{
    model.thread = thread;
    lp_stacks_switch_to(&thread->engine);
}

static inline void start_thread(Thread *thread, Function payer, Function root)
{
    thread->total = (LpCost){0};
    lp_stacks_add_thread(&thread->engine, true);
    thread->stack = &model.stacks[thread - model.threads];
    start_stack(thread->stack, payer, root);
    run_thread(thread);
}

static inline void end_thread(Thread *thread)
{
    run_thread(thread);
    lp_stacks_remove_thread(&thread->engine);
    REQUIRE(lp_cost_is_zero(lp_cost_minus(thread->engine.total, thread->total)));
    thread->stack->depth = 0;
    thread->stack = NULL;
}

static inline void change_thread(void)
{
    Thread *thread = &model.threads[random_below(THREADS)];
    if (thread == model.thread && thread != model.threads) {
        end_thread(thread);
        run_thread(model.threads);
    } else if (thread->stack) {
        run_thread(thread);
    } else if (group_of(top()->code) == LP_GROUP_LIBC) {
        start_thread(thread, top()->payer, THREAD);
        lp_flow_start_thread(top()->sp, middle_of(top()->code));
    }
}

static inline void resume_stack(Stack *stack)
{
    LpSite *site = any_site();
    stack->is_parked = false;
    model.thread->stack = stack;
    return_from(site);
}

/* As swapcontext does, with a return on the other stack. A coroutine may move between threads, and
   a new one may take the memory of one that never finished. */
static inline void swap_context(void)
{
    Stack *left = model.thread->stack, *stack = &model.stacks[random_below(STACKS)];
    if (is_starting() || top()->on_signal_stack || function_at(top()->return_to) >= FIRST_LIBC)
        return;
    if (stack < model.stacks + THREADS)
        stack = &model.stacks[model.thread - model.threads];
    if (stack->depth && !stack->is_parked)
        return;
    left->is_parked = true;
    if (stack < model.stacks + THREADS || (stack->depth && random_below(4))) {
        resume_stack(stack);
        return;
    }
    LpSite *site = any_site();
    start_stack(stack, top()->payer, COROUTINE);
    model.thread->stack = stack;
    enter_counted(place_at(body_sp(top()) - LP_CALL_PUSH, middle_of(FIRST_LIBC)),
                  any_program_function());
    lp_flow_return(site, top()->sp, entry_of(top()->code));
}

static inline void take_step(void)
{
    Stack *stack = model.thread->stack;
    bool has_room = stack->depth < MOST_DEPTH, can_leave = top()->return_to != 0;
    bool in_libc = group_of(top()->code) == LP_GROUP_LIBC;
    uint32_t choice = random_below(100);
    work();
    if (top()->as_caller == COROUTINE) { /* it has finished */
        resume_stack(&model.stacks[model.thread - model.threads]);
        stack->depth = 0;
    } else if (choice < 32 && has_room) {
        make_call(false);
    } else if (choice < 44 && has_room && can_leave) {
        make_call(true);
    } else if (choice < 76 && can_leave) {
        return_from(any_site());
    } else if (choice < 79) { /* as in a switch statement */
        lp_flow_jump(any_site(), body_sp(top()), middle_of(top()->code));
    } else if (choice < 82 && has_room && !is_starting()) {
        interrupt(body_sp(top()), middle_of(top()->code));
    } else if (choice < 86 && in_libc) {
        long_jump();
    } else if (choice < 94 && in_libc) {
        swap_context();
    } else if (choice >= 94) {
        change_thread();
    }
}

static inline void start_process(void)
{
    memset(model.stacks, 0, sizeof model.stacks);
    memset(model.is_bound, 0, sizeof model.is_bound);
    start_thread(model.threads, PROCESS, PROCESS);
    Call first = place_at(body_sp(top()), 0);
    lp_flow_start_process(first.sp, entry_of(LOADER));
    enter_counted(first, LOADER);
    let_loader_call_library();
    lp_flow_jump(any_site(), first.sp, entry_of(0));
    model.thread->stack->depth--;
    enter_counted(first, 0);
}

static inline void end_process(void)
{
    for (Thread *thread = model.threads; thread < model.threads + THREADS; thread++)
        if (thread->stack)
            end_thread(thread);
    lp_stacks_close_all();
}

#endif
