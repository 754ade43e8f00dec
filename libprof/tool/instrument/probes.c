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

LP_HOT void charge(UWord counter, Mode mode)
{
    if (mode == TIMED)
        lp_charge_lap();
    lp_charge(counter, mode != PLAIN);
}

/* The slow path may look up names and read files. That time is overhead, and not the program's. */
static __attribute__((noinline)) void follow_timed(LpSite *site, Addr sp, Addr target, Flow *flow)
{
    flow(site, sp, target);
    lp_clock_end_overhead(lp_running.mask);
}

LP_HOT void follow(Flow *flow, LpSite *site, Addr sp, Addr target, Mode mode)
{
    if (mode == TIMED)
        follow_timed(site, sp, target, flow);
    else
        flow(site, sp, target);
}

/* Returns the cached node for a call. Returns NULL if the call has not been made from this context
   before, or if the shadow stack is full. */
LP_HOT LpNode *known_callee(const LpSite *site, Addr target)
{
    const LpFrame *top = lp_running.top;
    if (LP_UNLIKELY(top + 1 == lp_running.end))
        return NULL;
    if (LP_LIKELY(site->context == top->context && site->target == target))
        return site->node;
    return lp_recall(site, top->context, target);
}

LP_HOT void call(LpSite *site, UWord counter, Addr sp, Addr target, Mode mode)
{
    charge(counter, mode);
    LpNode *node = known_callee(site, target);
    if (LP_LIKELY(node && !lp_is_due(node)))
        lp_push_call(node, sp, site->return_to, mode != PLAIN);
    else
        follow(lp_flow_call, site, sp, target, mode);
}

LP_HOT void tail_call(LpSite *site, UWord counter, Addr sp, Addr target, Mode mode)
{
    charge(counter, mode);
    const LpFrame *top = lp_running.top;
    LpNode *node = known_callee(site, target);
    if (LP_LIKELY(node && sp == top->sp && !node->routine->active && !lp_is_due(node)))
        lp_push_call(node, sp, top->return_to, mode != PLAIN);
    else
        follow(lp_flow_jump, site, sp, target, mode);
}

LP_HOT void program_return(LpSite *site, UWord counter, Addr sp, Addr target, Mode mode)
{
    charge(counter, mode);
    const LpFrame *top = lp_running.top;
    if (LP_UNLIKELY(top->return_to != target || top->sp != sp - LP_CALL_PUSH)) {
        follow(lp_flow_return, site, sp, target, mode);
        return;
    }

    /* The frames of a chain of tail calls are popped together. On a CPU whose calls push nothing,
       their caller may have the same stack pointer, so the return address is checked too. */
    do {
        if (mode != PLAIN)
            lp_running.top->flags |= LP_FRAME_RETURNED;
        lp_pop(mode != PLAIN);
    } while (lp_running.top->sp == sp - LP_CALL_PUSH &&
             (LP_CALL_PUSH || lp_running.top->return_to == target));
}

LP_HOT void library_return(LpSite *site, UWord counter, Addr sp, Addr target, Mode mode)
{
    bool is_inner = target - site->own_start < site->own_size && sp < lp_running.top->sp;
    if (!is_inner)
        program_return(site, counter, sp, target, mode);
}

#define DEFINE_PROBE(name, suffix, mode)                                                           \
    static void name##_##suffix(LpSite *site, UWord counter, Addr sp, Addr target)                 \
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

static void charge_and_follow(Flow *flow, LpSite *site, UWord counter, Addr sp, Addr target)
{
    Mode mode = lp_clock.is_counted ? TIMED : DETAILED;
    charge(counter, mode);
    follow(flow, site, sp, target, mode);
}

static void jump(LpSite *site, UWord counter, Addr sp, Addr target)
{
    charge_and_follow(lp_flow_jump, site, counter, sp, target);
}

static void enter_wrapper(LpSite *site, UWord counter, Addr sp, Addr target)
{
    charge_and_follow(lp_flow_enter_wrapper, site, counter, sp, target);
}

static void call_original(LpSite *site, UWord counter, Addr sp, Addr target)
{
    charge_and_follow(lp_flow_call_original, site, counter, sp, target);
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
