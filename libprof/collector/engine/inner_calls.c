/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/engine/inner_calls.h"

#include "collector/engine/stacks.h"
#include "common/cpu/cpu.h"

/* One inner function on one path within a library call. Parents come before their children. */
typedef struct {
    struct {
        const LpNode *call;
        const LpInnerFunction *function;
        uintptr_t parent; /* LP_NONE for the code at which the library call begins */
    } key;
    uint32_t charged; /* this path, or for a recursive call that of the outer call */
    uint64_t calls, instructions;
} Path;

typedef struct LpInnerFrame {
    uintptr_t sp;                /* the stack pointer on entry */
    uintptr_t call_sp;           /* that of the library call */
    const LpInnerFunction *code; /* whose code runs; as a rule the path's function */
    uint32_t path;
} InnerFrame;

static LpTable paths = LP_TABLE_OF(Path);

static Path *path_at(uintptr_t index)
{
    return (Path *)paths.records + index;
}

/* A call of the function at which the library call began is not folded. That function stands for
   the library call, whose count of calls must not change. */
static uint32_t outer_call_or_self(uint32_t index)
{
    const Path *path = path_at(index);
    for (uintptr_t at = path->key.parent; at != LP_NONE && path_at(at)->key.parent != LP_NONE;
         at = path_at(at)->key.parent)
        if (path_at(at)->key.function == path->key.function)
            return (uint32_t)at;
    return index;
}

static Path *find_path(LpInnerFunction *function, uint32_t parent)
{
    const LpNode *call = lp_running_node();
    if (function->last_path < paths.count) {
        Path *last = path_at(function->last_path);
        if (last->key.function == function && last->key.call == call && last->key.parent == parent)
            return last;
    }
    uint32_t known = paths.count;
    function->last_path = lp_table_add(&paths, &(Path){.key = {call, function, parent}}.key);
    if (function->last_path == known)
        path_at(known)->charged = outer_call_or_self(known);
    return path_at(function->last_path);
}

static void push_frame(LpInnerStack *stack, LpInnerFunction *function, uint32_t parent,
                       uintptr_t sp)
{
    if (stack->count == stack->capacity) {
        stack->capacity = 2 * stack->capacity + 16;
        stack->frames = lp_reallocate(stack->frames, stack->capacity, sizeof(InnerFrame));
    }
    Path *path = find_path(function, parent);
    path->calls += lp_running.mask & 1;
    stack->frames[stack->count++] = (InnerFrame){sp, lp_running.top->sp, function, path->charged};
}

static bool is_of_running_call(const InnerFrame *frame)
{
    return frame->call_sp == lp_running.top->sp &&
           path_at(frame->path)->key.call == lp_running_node();
}

/* Pops the frames that have been left. Returns the top one if it belongs to the running library
   call, and otherwise NULL. */
static const InnerFrame *unwind(LpInnerStack *stack, uintptr_t sp)
{
    for (; stack->count; stack->count--) {
        const InnerFrame *top = &stack->frames[stack->count - 1];
        if (is_of_running_call(top)) {
            if (top->sp >= sp)
                return top;
        } else if (top->sp > lp_running.top->sp) {
            break; /* The running call was made by a callback of this frame. */
        }
    }
    return NULL;
}

/* A jump may go back to a function that jumped here, as a function's cold part does. */
static void enter_by_jump(LpInnerStack *stack, LpInnerFunction *function)
{
    InnerFrame top = stack->frames[stack->count - 1];
    for (uint32_t count = stack->count; count && stack->frames[count - 1].sp == top.sp; count--) {
        InnerFrame *frame = &stack->frames[count - 1];
        if (path_at(frame->path)->key.function == function) {
            frame->code = function;
            stack->count = count;
            return;
        }
    }
    if (stack->transfer == LP_INNER_JUMP_TO_MIDDLE)
        stack->frames[stack->count - 1].code = function;
    else
        push_frame(stack, function, top.path, top.sp);
}

/* Makes `function` the top frame's. `was_away` says that other code has run since the last
   transfer, such as a callback. */
static void arrive_in(LpInnerStack *stack, LpInnerFunction *function, uintptr_t sp, bool was_away)
{
    const InnerFrame *top = unwind(stack, sp);
    if (!top) {
        push_frame(stack, function, LP_NONE, lp_running.top->sp);
        return;
    }
    bool is_other = top->code != function;
    if (stack->transfer == LP_INNER_CALL && stack->sp >= sp && (is_other || !was_away))
        push_frame(stack, function, top->path, stack->sp);
    else if (is_other)
        enter_by_jump(stack, function);
}

void lp_leave_inner_function(LpInnerStack *stack, LpInnerFunction *function,
                             LpInnerTransfer transfer, uintptr_t counter, uintptr_t sp)
{
    uintptr_t sp_before = transfer == LP_INNER_CALL     ? sp + LP_CALL_PUSH
                          : transfer == LP_INNER_RETURN ? sp - LP_CALL_PUSH
                                                        : sp;
    uintptr_t since_transfer = counter - stack->counter, uncharged = counter - lp_running.counter;
    bool was_away = uncharged < since_transfer;
    arrive_in(stack, function, sp_before, was_away);
    Path *path = path_at(stack->frames[stack->count - 1].path);
    path->instructions += (was_away ? uncharged : since_transfer) & lp_running.mask;

    /* The frames of a chain of tail calls end together. */
    if (transfer == LP_INNER_RETURN)
        while (stack->count && stack->frames[stack->count - 1].sp <= sp_before)
            stack->count--;
    stack->transfer = transfer;
    stack->counter = counter;
    stack->sp = sp;
}

static uint32_t export_path(LpExport *export, const Path *path, const uint32_t *exported)
{
    LpInnerCall wanted = {.key = {LP_NONE}};
    if (path->key.parent == LP_NONE) {
        wanted.key.context = lp_export_context(export, path->key.call);
        wanted.key.function = lp_export_function(export, path->key.call->routine);
    } else {
        wanted.key = lp_inner_call(export->profile, exported[path->key.parent])->key;
        wanted.key.parent = exported[path->key.parent];
    }
    wanted.key.object = lp_export_text(export, path->key.function->object);
    wanted.key.name = lp_export_text(export, path->key.function->name);
    uint32_t index = lp_table_add(&export->profile->inner_calls, &wanted.key);
    lp_inner_call(export->profile, index)->calls += path->calls;
    lp_inner_call(export->profile, index)->instructions += path->instructions;
    return index;
}

void lp_export_inner_calls(LpExport *export)
{
    bool *is_wanted = lp_allocate(paths.count, sizeof *is_wanted);
    for (uint32_t i = paths.count; i--;) {
        const Path *path = path_at(i);
        is_wanted[i] |= path->calls || path->instructions;
        if (is_wanted[i] && path->key.parent != LP_NONE)
            is_wanted[path->key.parent] = true;
    }
    uint32_t *exported = lp_allocate(paths.count, sizeof *exported);
    for (uint32_t i = 0; i < paths.count; i++)
        if (is_wanted[i])
            exported[i] = export_path(export, path_at(i), exported);
    lp_free(exported);
    lp_free(is_wanted);
}

/* The paths stay, since the threads' frames refer to them. */
void lp_inner_calls_zero(void)
{
    LP_EACH (Path, path, &paths)
        path->calls = path->instructions = 0;
}
