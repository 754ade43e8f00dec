/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/instrument/probes.h"

#include "collector/engine/flow.h"
#include "collector/engine/guest.h"
#include "collector/engine/memo.h"
#include "tool/code/routines.h"
#include "tool/os/clock.h"
#include "tool/threads/laps.h"

LpProbes lp_probes;

/* Each probe is compiled once for each mode, so that the default mode pays nothing for the
   others. */
typedef enum { PLAIN, DETAILED, TIMED } Mode;

typedef void Flow(LpSite *site, uintptr_t sp, uintptr_t target);

LP_HOT void charge(LpFrame *top, UWord counter, Mode mode)
{
    if (mode == TIMED)
        lp_charge_lap();
    lp_charge_frame(top, counter, mode != PLAIN);
}

/* The slow path. It takes a probe's arguments in their order, so that the quick paths need not move
   them. It may look up names and read files. That time is overhead, and not the program's. */
static __attribute__((noinline)) void follow(LpSite *site, UWord counter, Addr sp, Addr target,
                                             Flow *flow)
{
    charge(lp_running.top, counter, lp_clock.is_counted ? TIMED : DETAILED);
    flow(site, sp, target);
    if (lp_clock.is_counted)
        lp_clock_end_overhead(lp_running.mask);
}

/* Finds the cached node for a call. Returns false if the call has not been made from this context
   before, or if it needs the slow path. */
LP_HOT bool find_callee(const LpFrame *top, const LpSite *site, Addr target, LpNode **node)
{
    if (LP_LIKELY(site->context == top->context && site->target == target)) {
        *node = site->node;
    } else {
        *node = lp_recall(site, top->context, target);
        if (LP_UNLIKELY(!*node))
            return false;
    }
    return LP_LIKELY(top + 1 != lp_running.end) && LP_LIKELY(!lp_is_due(*node));
}

LP_HOT void call(LpSite *site, UWord counter, Addr sp, Addr target, Mode mode)
{
    LpFrame *top = lp_running.top;
    LpNode *node;
    if (!find_callee(top, site, target, &node)) {
        follow(site, counter, sp, target, lp_flow_call);
        return;
    }
    charge(top, counter, mode);
    lp_push_call(top, node, sp, site->return_to, mode != PLAIN);
}

LP_HOT void tail_call(LpSite *site, UWord counter, Addr sp, Addr target, Mode mode)
{
    LpFrame *top = lp_running.top;
    LpNode *node;
    if (!find_callee(top, site, target, &node) || LP_UNLIKELY(sp != top->sp) ||
        LP_UNLIKELY(node->routine->active)) {
        follow(site, counter, sp, target, lp_flow_jump);
        return;
    }
    charge(top, counter, mode);
    lp_push_call(top, node, sp, top->return_to, mode != PLAIN);
}

LP_HOT void program_return(LpSite *site, UWord counter, Addr sp, Addr target, Mode mode)
{
    LpFrame *top = lp_running.top;
    if (LP_UNLIKELY(top->return_to != target) || LP_UNLIKELY(top->sp != sp - LP_CALL_PUSH)) {
        follow(site, counter, sp, target, lp_flow_return);
        return;
    }
    charge(top, counter, mode);

    /* The frames of a chain of tail calls are popped together. On a CPU whose calls push nothing,
       their caller may have the same stack pointer, so the return address is checked too. */
    do {
        if (mode != PLAIN)
            top->flags |= LP_FRAME_RETURNED;
        top = lp_pop(top, mode != PLAIN);
    } while (
        LP_UNLIKELY(top->sp == sp - LP_CALL_PUSH && (LP_CALL_PUSH || top->return_to == target)));
}

LP_HOT void library_return(LpSite *site, UWord counter, Addr sp, Addr target, Mode mode)
{
    bool is_inner = sp < lp_running.top->sp && target - site->own_start < site->own_size;
    if (!is_inner)
        program_return(site, counter, sp, target, mode);
}

/* Each probe starts a cache line, so that its quick path takes as few lines as it can. */
#define DEFINE_PROBE(name, suffix, mode)                                                           \
    static __attribute__((aligned(64))) void name##_##suffix(LpSite *site, UWord counter, Addr sp, \
                                                             Addr target)                          \
    {                                                                                              \
        name(site, counter, sp, target, mode);                                                     \
    }

#define DEFINE_PROBES(suffix, mode)                                                                \
    DEFINE_PROBE(call, suffix, mode)                                                               \
    DEFINE_PROBE(tail_call, suffix, mode)                                                          \
    DEFINE_PROBE(program_return, suffix, mode)                                                     \
    DEFINE_PROBE(library_return, suffix, mode)                                                     \
    static const LpProbes probes_##suffix = {                                                      \
        call_##suffix, tail_call_##suffix, program_return_##suffix, library_return_##suffix, jump, \
        enter_wrapper, call_original}

static void jump(LpSite *site, UWord counter, Addr sp, Addr target)
{
    follow(site, counter, sp, target, lp_flow_jump);
}

static void enter_wrapper(LpSite *site, UWord counter, Addr sp, Addr target)
{
    follow(site, counter, sp, target, lp_flow_enter_wrapper);
}

static void call_original(LpSite *site, UWord counter, Addr sp, Addr target)
{
    follow(site, counter, sp, target, lp_flow_call_original);
}

DEFINE_PROBES(plain, PLAIN);
DEFINE_PROBES(detailed, DETAILED);
DEFINE_PROBES(timed, TIMED);

void lp_probes_choose(void)
{
    if (lp_clock.is_counted)
        lp_probes = probes_timed;
    else
        lp_probes = lp_calls_need_detail() ? probes_detailed : probes_plain;
}

static void time_probes(LpSite *site)
{
    enum { BATCHES = 16, CALLS = 128, SP = 4096 };
    uint64_t quickest = UINT64_MAX;
    for (int batch = 0; batch < BATCHES; batch++) {
        uint64_t start = lp_clock_now();
        for (int i = 0; i < CALLS; i++) {
            lp_probes.call(site, 0, SP, 0);
            lp_probes.program_return(site, 0, SP + LP_CALL_PUSH, 0);
        }
        uint64_t taken = lp_clock_now() - start;
        quickest = taken < quickest ? taken : quickest;
    }
    lp_clock_set_probe_time((quickest + CALLS) / (2 * CALLS));
}

void lp_probes_calibrate(void)
{
    lp_rehearse_calls(time_probes);
}

void lp_probe_ifunc_choice(LpObject *object, Addr resolver)
{
    lp_note_ifunc_choice(object, resolver, lp_guest_result());
}
