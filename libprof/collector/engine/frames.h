/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The running shadow stack: charges cost, and pushes and pops frames.

   Each stack has a clock, which is all the cost spent on that stack. A frame notes the clock on
   entry, so its inclusive cost is the clock on exit less that note. A stack may be a million frames
   deep, so a frame has room only for the events that every run counts. The notes of the optional
   events lie in a second array, which a run without such events does not have.

   The inline functions are the hot path. With `detailed` false, they leave out optional events and
   observers, and compile to less code. Their time is in proportion to their instructions. The tool
   is compiled without strict aliasing, so they keep pointers in variables and parameters: after any
   store, the compiler would have to load a field again. */
#ifndef LP_FRAMES_H
#define LP_FRAMES_H

#include "collector/engine/observer.h"
#include "collector/engine/tree.h"
#include "collector/estimate/meter.h"
#include "common/base/ordered.h"

#define LP_HOT static inline __attribute__((always_inline))

enum {
    LP_FRAME_NESTED = 1,      /* its routine has another frame further down */
    LP_FRAME_PENDING = 2,     /* a call on its way through stubs and lazy binding */
    LP_FRAME_STARTUP = 4,     /* the loader, before the program's first instruction */
    LP_FRAME_SIGNAL = 8,      /* lies between an interrupted frame and the handler's */
    LP_FRAME_WRAPPER = 16,    /* one of the program's own Valgrind function wrappers */
    LP_FRAME_TOGGLED = 32,    /* leaving it switches collection back */
    LP_FRAME_REGION = 64,     /* begun by LIBPROF_REGION_BEGIN */
    LP_FRAME_OBSERVED = 128,  /* `call` is in use */
    LP_FRAME_RETURNED = 256,  /* observed, and a return is about to pop it */
    LP_FRAME_UNCOUNTED = 512, /* observed, but the call is not in the present counts */
    LP_FRAME_SAMPLED = 1024,  /* the sampler wants to be told when the call ends */
    LP_FRAME_LOADER = 2048,   /* collector/startup/loader.c has seen the loader work within it */
};

typedef struct {
    uintptr_t sp; /* the stack pointer on entry */

    /* The return address, or 0 if it is unknown. It is stored with its bits inverted to force the
       slow path: the return probe then sees no match, and asks the engine. */
    uintptr_t return_to;
    LpNode *node;    /* is charged this frame's cost */
    LpNode *context; /* is the parent of the nodes of this frame's callees */
    uint32_t flags;
    /* A shortcut past recursive frames: 1 + the index of the nearest frame below that is not
       nested, or 0. */
    uint32_t skip_to;
    uint64_t entry[LP_FIRST_OPTIONAL_EVENT]; /* the stack's clock on entry */
    union {
        struct {
            uint64_t cost; /* the call's self cost so far, in the run's metric */
            uintptr_t notes[LP_CALL_OBSERVERS];
        } call;
        struct {
            LpSite *site;
            const LpSite *named_by; /* the site or stub whose GOT slot gives the callee's name */
            uintptr_t return_to;
        } pending;
        uintptr_t startup_sp;
        struct {
            uint32_t previous;     /* the index of the next signal frame down, or 0 */
            uintptr_t interrupted; /* the address of the interrupted instruction */
        } signal;
    };
} LpFrame;

/* A shadow stack. Each thread and each coroutine has one, and stacks.c owns them. The first frame
   is never popped. */
typedef struct LpStack {
    LpOrderedLink by_address; /* among the coroutines, by `high` */
    LpFrame *frames, *end;
    uint64_t *optional_entries; /* for each frame, the clock's optional events on entry */
    LpFrame *top;               /* this and `clock` are in lp_running while the stack runs */
    LpCost clock;               /* all the cost that was spent on this stack */
    uintptr_t high;             /* the highest stack pointer that lies on this stack */
    uint32_t last_signal;       /* index of the topmost LP_FRAME_SIGNAL, or 0 */
    bool toggled;               /* a function that switches collection is running on it */
    bool in_use;                /* some thread is on it */
    uint64_t era;               /* how often the stacks had been settled when this one last ran */
    struct LpStack *previous, *next;

    /* A new thread or coroutine first runs library code. That cost gathers in `base`, and is later
       added to `owner`, which is the call that made the stack (such as pthread_create). The
       functions that the new stack calls go under a root of their own. */
    LpNode *owner;
    LpNode **owners_path; /* the calls whose inclusive cost includes `base` */
    size_t path_length;
    LpNode base; /* It comes last, since only the tallies of this run's events are allocated. */
} LpStack;

/* A thread, as far as the engine knows it. The tool owns the memory. */
typedef struct {
    LpStack *home, *stack; /* the thread's own stack, and the one that it is on now */
    bool collecting;
    bool ignores_toggles; /* it was started within a toggling function, and so counts throughout */
    LpCost total;         /* its cost up to the last switch or lp_stacks_settle */

    /* With line detail: the thread's block counters. Index 0 is used while collection is off, and
       index 1 while it is on. */
    uint64_t *const *counters[2];
} LpEngineThread;

/* The state of the running thread, which the probes read. Only the engine changes it. */
typedef struct {
    LpFrame *top, *end;
    uint64_t mask; /* all ones while collecting, else 0, so that the probes need no branch */
    LpCost clock;
    uintptr_t counter; /* the thread's count of instructions at the last charge */
    LpStack *stack;
    LpEngineThread *thread;
    uint64_t *counters; /* the counters that blocks add to, with line detail */
    int32_t alarm;      /* a call is sampled if its node's countdown is at most this */
    bool stopped;       /* nothing is collected in any thread */
    LpMeter meter;      /* the tool sets it for an estimate */
} LpRunning;

extern LpRunning lp_running;

/* A sampler sees only some calls of each node, so it costs less than an observer, which sees them
   all. It sees a node's first call, and then sets the node's countdown to choose the next one. */
typedef struct {
    bool (*enter)(const LpFrame *frame); /* returns whether it wants to see this call end */
    void (*leave)(const LpFrame *frame);
} LpSampler;

enum { LP_LONGEST_COUNTDOWN = 1 << 28, LP_NEVER_SAMPLED = INT32_MAX };

void lp_set_sampler(const LpSampler *chosen);

/* While this is on, the sampler sees every call, except at nodes whose countdown is
   LP_NEVER_SAMPLED. */
void lp_sample_all_calls(bool on);

LP_HOT bool lp_is_due(const LpNode *node)
{
    return node->countdown <= lp_running.alarm;
}

/* Brings `mask` and `counters` up to date after a change to anything that they depend on. */
void lp_update_collection(void);

/* Each thread has its own setting for collection. lp_set_stopped overrides that of every thread. */
bool lp_is_collecting(const LpEngineThread *thread);
void lp_set_collection(LpEngineThread *thread, bool on);
void lp_set_stopped(bool stopped);

/* Sets the count of instructions from which the running thread will next be charged. */
void lp_resume_counting(uintptr_t counter);

/* Gives a stack room for this many frames, and keeps those that it has. The caller must bring any
   pointer to a frame up to date. */
void lp_make_room_for_frames(LpStack *stack, size_t capacity);

/* Pushes a frame, growing the stack if need be, and counts no call. */
LpFrame *lp_open_frame(LpNode *node, uintptr_t sp, uintptr_t return_to);

/* Pushes a frame whose cost goes to the same node as that of `original`. */
LpFrame *lp_continue_frame(const LpFrame *original, uintptr_t sp, uintptr_t return_to);

/* Pushes a frame and counts the call. Unlike lp_push_call, it handles every kind of call. */
void lp_begin_call(LpNode *node, uintptr_t sp, uintptr_t return_to);

/* These functions pop frames of any kind, unlike lp_pop. */
void lp_close_frame(void);
void lp_close_frames_above(const LpFrame *frame);

/* Lets `run` make calls from a made-up site to a made-up library function, and then discards their
   cost. It is used to time the probes. */
void lp_rehearse_calls(void run(LpSite *site));

static inline bool lp_is_at_base(void)
{
    return lp_running.top == lp_running.stack->frames;
}

/* The note that an observer keeps with the running call, or 0. */
static inline uintptr_t lp_running_note(unsigned observer)
{
    const LpFrame *top = lp_running.top;
    bool has_note = observer < LP_CALL_OBSERVERS && top->flags & LP_FRAME_OBSERVED &&
                    top->node->routine->chosen[observer];
    return has_note ? top->call.notes[observer] : 0;
}

LP_HOT void lp_observe_entry(LpFrame *frame, const LpNode *node)
{
    frame->flags &= ~(uint32_t)LP_FRAME_UNCOUNTED;
    frame->flags |= LP_FRAME_OBSERVED | (lp_running.mask ? 0 : LP_FRAME_UNCOUNTED);
    frame->call.cost = 0;
    for (unsigned i = 0; i < LP_CALL_OBSERVERS; i++) {
        void *chosen = node->routine->chosen[i];
        if (chosen)
            frame->call.notes[i] =
                lp_observers[i]->enter ? lp_observers[i]->enter(chosen, node->site, frame->sp) : 0;
    }
}

LP_HOT void lp_observe_exit(const LpFrame *frame)
{
    unsigned how = (frame->flags & LP_FRAME_RETURNED ? LP_CALL_RETURNED : 0) |
                   (frame->flags & LP_FRAME_UNCOUNTED ? LP_CALL_UNCOUNTED : 0);
    for (unsigned i = 0; i < LP_CALL_OBSERVERS; i++) {
        void *chosen = frame->node->routine->chosen[i];
        if (chosen && lp_observers[i]->leave)
            lp_observers[i]->leave(chosen, frame->call.notes[i], frame->call.cost, how);
    }
}

/* `top` must be the running frame, here and in the functions below. */
LP_HOT void lp_add_to_frame(LpFrame *top, LpEvent event, uint64_t amount, bool detailed)
{
    amount &= lp_running.mask;
    top->node->tallies[event].self += amount;
    lp_running.clock.of[event] += amount;
    if (detailed && top->flags & LP_FRAME_OBSERVED && event == lp_tree.main_event)
        top->call.cost += amount;
}

/* Charges the running call for an event that the run's metric counts. */
LP_HOT void lp_add_cost(LpEvent event, uint64_t amount)
{
    lp_add_to_frame(lp_running.top, event, amount, true);
}

LP_HOT void lp_charge_frame(LpFrame *top, uintptr_t counter, bool detailed)
{
    uintptr_t instructions = counter - lp_running.counter;
    lp_add_to_frame(top, LP_INSTRUCTIONS, instructions, detailed);
    lp_running.counter = counter;
    if (detailed && lp_running.meter.instruction)
        lp_add_cost(lp_running.meter.event, lp_meter_charge(&lp_running.meter, instructions));
}

/* Charges the running call for the instructions up to this count. */
LP_HOT void lp_charge(uintptr_t counter, bool detailed)
{
    lp_charge_frame(lp_running.top, counter, detailed);
}

LP_HOT size_t lp_optional_event_count(void)
{
    return lp_tree.event_count - LP_FIRST_OPTIONAL_EVENT;
}

/* Returns a frame's notes of the optional events. The run must have such events. */
LP_HOT uint64_t *lp_optional_entries(const LpStack *stack, const LpFrame *frame)
{
    return stack->optional_entries + (size_t)(frame - stack->frames) * lp_optional_event_count();
}

LP_HOT void lp_note_entry(const LpStack *stack, LpFrame *frame, const LpCost *clock, bool detailed)
{
    for (LpEvent event = 0; event < LP_FIRST_OPTIONAL_EVENT; event++)
        frame->entry[event] = clock->of[event];
    size_t count = detailed ? lp_optional_event_count() : 0;
    if (!count)
        return;
    uint64_t *entries = lp_optional_entries(stack, frame);
    for (size_t i = 0; i < count; i++)
        entries[i] = clock->of[LP_FIRST_OPTIONAL_EVENT + i];
}

/* There must be room for the frame. */
LP_HOT LpFrame *lp_push(LpFrame *top, LpNode *node, uintptr_t sp, uintptr_t return_to,
                        bool detailed)
{
    LpFrame *frame = top + 1;
    LpRoutine *routine = node->routine;
    lp_note_entry(lp_running.stack, frame, &lp_running.clock, detailed);
    frame->sp = sp;
    frame->return_to = return_to;
    frame->node = node;
    frame->context = node->context;
    frame->flags = routine->active;
    frame->skip_to = 0;
    routine->active = LP_FRAME_NESTED;
    return lp_running.top = frame;
}

LP_HOT void lp_count_call(LpNode *node, const LpRoutine *routine)
{
    uint64_t mask = lp_running.mask;
    lp_running.clock.of[LP_LIBRARY_CALLS] += routine->counted & mask;
    node->tallies[LP_LIBRARY_CALLS].self -= mask; /* A mask of all ones is -1. */
}

/* The quick way to push a call. The call must not toggle collection, nor be due for the sampler. If
   `detailed` is false, it must not be observed either. */
LP_HOT void lp_push_call(LpFrame *top, LpNode *node, uintptr_t sp, uintptr_t return_to,
                         bool detailed)
{
    const LpRoutine *routine = node->routine;
    LpFrame *frame = lp_push(top, node, sp, return_to, detailed);
    node->countdown--;
    lp_count_call(node, routine);
    if (detailed && routine->is_observed)
        lp_observe_entry(frame, node);
}

/* Adds what was spent since the frame's entry to its node's inclusive cost. */
LP_HOT void lp_add_inclusive(const LpStack *stack, const LpFrame *frame, const LpCost *clock,
                             bool detailed)
{
    LpTally *tallies = frame->node->tallies;
    for (LpEvent event = 0; event < LP_FIRST_OPTIONAL_EVENT; event++)
        tallies[event].inclusive += clock->of[event] - frame->entry[event];
    size_t count = detailed ? lp_optional_event_count() : 0;
    if (!count)
        return;
    const uint64_t *entries = lp_optional_entries(stack, frame);
    for (size_t i = 0; i < count; i++)
        tallies[LP_FIRST_OPTIONAL_EVENT + i].inclusive +=
            clock->of[LP_FIRST_OPTIONAL_EVENT + i] - entries[i];
}

/* Returns the frame that is running afterwards. */
LP_HOT LpFrame *lp_pop(LpFrame *top, bool detailed)
{
    if (detailed && top->flags & LP_FRAME_OBSERVED) {
        lp_running.top = top - 1;
        lp_observe_exit(top);
    }

    /* The outermost call of a recursion has all its cost. */
    if (LP_LIKELY(!(top->flags & LP_FRAME_NESTED))) {
        LpRoutine *routine = top->node->routine;
        lp_add_inclusive(lp_running.stack, top, &lp_running.clock, detailed);
        routine->active = 0;
    }
    return lp_running.top = top - 1;
}

#endif
