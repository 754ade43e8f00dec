/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The running shadow stack: charging cost, pushing and popping. The inline functions are the hot
   path. With `detailed` false they leave out time and call statistics, and compile to less. */
#ifndef LP_FRAMES_H
#define LP_FRAMES_H

#include "base/ordered.h"
#include "engine/call_stats.h"
#include "engine/tree.h"

#define LP_HOT static inline __attribute__((always_inline))
#define LP_WORD sizeof(uintptr_t)

enum {
    LP_FRAME_NESTED = 1,   /* its routine has another frame further down */
    LP_FRAME_PENDING = 2,  /* a call on its way through stubs and lazy binding */
    LP_FRAME_STARTUP = 4,  /* the loader, before the program's first instruction */
    LP_FRAME_SIGNAL = 8,   /* lies between an interrupted frame and the handler's */
    LP_FRAME_WRAPPER = 16, /* one of the program's own Valgrind function wrappers */
    LP_FRAME_TOGGLED = 32,
    LP_FRAME_MEASURED = 64,
    LP_FRAME_HAS_ARGUMENT = 128,
    LP_FRAME_REGION = 256,
    LP_FRAME_UNCOUNTED = 512, /* measured, but begun before the present counts were */
};

typedef struct {
    uintptr_t sp;        /* on entry, so where the return address lies */
    uintptr_t return_to; /* 0 if unknown; complemented if leaving takes more than lp_pop */
    LpNode *node, *context;
    uint32_t flags;
    uint32_t skip_to; /* see set_activity */
    LpCost entry;     /* the stack's clock */
    union {
        struct {
            uint64_t self;
            uintptr_t first_argument, result_unit;
        } call;
        struct {
            LpSite *site;
            const LpSite *namer; /* whose slot names it */
            uintptr_t return_to;
        } pending;
        uintptr_t startup_sp;
        struct {
            uint32_t previous;     /* index of the next such frame down, or 0 */
            uintptr_t interrupted; /* the instruction */
        } signal;
    };
} LpFrame;

/* One for each thread and each coroutine. The first frame is never popped. */
typedef struct LpStack {
    LpOrderedLink by_address; /* among the coroutines, by `high` */
    LpFrame *frames, *end;
    LpFrame *top; /* this and `clock` are in lp_running while the stack runs */
    LpCost clock; /* stands still while another stack runs */
    uintptr_t high;
    uint32_t last_signal; /* index of the topmost LP_FRAME_SIGNAL, or 0 */
    bool toggled;
    bool in_use; /* some thread is on it */

    /* A new stack starts in the code of the library call that made it, its owner. That cost is
       gathered in `base` and handed over, while callees hang under a root of their own. */
    LpNode base, *owner;
    LpNode **owners_path; /* the calls that the cost lies within */
    size_t path_length;

    uint64_t era; /* how often the stacks had been settled when it last ran */
    struct LpStack *previous, *next;
} LpStack;

/* A thread, as far as the engine knows it. */
typedef struct {
    LpStack *home, *stack;
    bool collecting;
    bool ignores_toggles; /* it was started within a toggling function, and so counts throughout */
    uint64_t *counters;   /* of blocks, with line detail */
    LpCost total;         /* up to the last switch or lp_stacks_settle */
} LpStrand;

typedef struct {
    LpFrame *top, *end;
    uint64_t mask; /* all ones while collecting, else 0 */
    LpCost clock;
    uintptr_t counter; /* the instruction counter, as far as it has been charged */
    LpStack *stack;
    LpStrand *strand;
    uint64_t *counters, *idle_counters; /* the strand's while collecting, else the idle ones */
    bool timed;                         /* call statistics are of time, not instructions */
    bool stopped;                       /* nothing is collected in any thread */
} LpRunning;

extern LpRunning lp_running;

/* Brings lp_running.mask up to date after a change to anything that switches collection. */
void lp_update_collection(void);

/* Starts a call's statistics, on the frame just pushed. */
void lp_measure_call(LpFrame *frame);

/* Pushes a frame, growing the stack if need be, and counts no call. */
LpFrame *lp_open_frame(LpNode *node, uintptr_t sp, uintptr_t return_to);

/* Pushes a frame that carries on the work of another. */
LpFrame *lp_continue_frame(const LpFrame *original, uintptr_t sp, uintptr_t return_to);

/* Pushes and counts any call. */
void lp_begin_call(LpNode *node, uintptr_t sp, uintptr_t return_to);

/* Pops any frame. */
void lp_close_frame(void);
void lp_close_frames_above(const LpFrame *frame);

LP_HOT void lp_charge(uintptr_t counter, uint64_t ns, bool detailed)
{
    LpFrame *top = lp_running.top;
    uint64_t instructions = (uintptr_t)(counter - lp_running.counter) & lp_running.mask;
    lp_running.counter = counter;
    lp_running.clock.instructions += instructions;
    top->node->self_instructions += instructions;
    if (detailed) {
        ns &= lp_running.mask;
        lp_running.clock.ns += ns;
        top->node->self_ns += ns;
        if (top->flags & LP_FRAME_MEASURED)
            top->call.self += lp_running.timed ? ns : instructions;
    }
}

/* A call is in the histogram only if it is in the count. */
LP_HOT void lp_record_measure(const LpFrame *frame)
{
    LpRoutine *routine = frame->node->routine;
    if (!(frame->flags & LP_FRAME_UNCOUNTED)) {
        lp_call_stats_add(routine->stats, frame->call.self);
        routine->counted_cost += frame->call.self;
    } else if (frame->call.self > routine->stats->longest) {
        routine->stats->longest = frame->call.self;
    }
}

/* There must be room for the frame. */
LP_HOT LpFrame *lp_push(LpNode *node, uintptr_t sp, uintptr_t return_to, bool detailed)
{
    LpFrame *frame = ++lp_running.top;
    LpRoutine *routine = node->routine;
    frame->sp = sp;
    frame->return_to = return_to;
    frame->node = node;
    frame->context = node->context;
    frame->flags = routine->active;
    frame->skip_to = 0;
    routine->active = LP_FRAME_NESTED;
    frame->entry.instructions = lp_running.clock.instructions;
    frame->entry.library_calls = lp_running.clock.library_calls;
    if (detailed)
        frame->entry.ns = lp_running.clock.ns;
    return frame;
}

LP_HOT void lp_count_call(LpNode *node)
{
    node->calls += lp_running.mask & 1;
    lp_running.clock.library_calls += lp_running.mask & node->routine->counted;
}

/* For a routine that neither toggles collection nor is watched. */
LP_HOT void lp_push_call(LpNode *node, uintptr_t sp, uintptr_t return_to, bool detailed)
{
    LpFrame *frame = lp_push(node, sp, return_to, detailed);
    lp_count_call(node);
    if (detailed && node->routine->stats)
        lp_measure_call(frame);
}

LP_HOT void lp_pop(bool detailed)
{
    LpFrame *frame = lp_running.top--;
    LpNode *node = frame->node;
    if (detailed && frame->flags & LP_FRAME_MEASURED)
        lp_record_measure(frame);
    if (frame->flags & LP_FRAME_NESTED)
        return;
    node->routine->active = 0;
    node->inclusive.instructions += lp_running.clock.instructions - frame->entry.instructions;
    node->inclusive.library_calls += lp_running.clock.library_calls - frame->entry.library_calls;
    if (detailed)
        node->inclusive.ns += lp_running.clock.ns - frame->entry.ns;
}

/* For a frame that is about to be popped by a plain return. */
LP_HOT void lp_note_result(const LpFrame *frame)
{
    if (frame->flags & LP_FRAME_MEASURED && frame->call.result_unit)
        lp_call_stats_return(frame->node->routine->stats, frame->call.result_unit);
}

#endif
