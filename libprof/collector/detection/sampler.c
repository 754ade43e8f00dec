/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/sampler.h"

#include "collector/detection/call_hashes.h"
#include "collector/detection/examined_functions.h"
#include "collector/detection/handles.h"
#include "collector/detection/pauses.h"
#include "collector/detection/sharing.h"
#include "collector/estimate/pricing.h"

enum { JUDGED_PER_BURST = 8, SHORTEST_GAP = 8 };

/* A path is sampled once it has cost LEAST_TIME_NS. That threshold rises by as much again for every
   PATHS_PER_RISE paths that are being sampled. */
enum { LEAST_TIME_NS = 10000, PATHS_PER_RISE = 64 };

/* The budget of a path, in the steps of guest_data.h. It starts with FREE_STEPS, and earns one more
   for every NS_PER_STEP that the path costs. Each sample spends at least STEPS_PER_SAMPLE. */
enum { FREE_STEPS = 300, NS_PER_STEP = 128, STEPS_PER_SAMPLE = 2 };

/* The sampler's state for one call path. */
typedef struct LpPathSampling {
    const LpExaminedFunction *function;
    LpSample call, previous;
    bool has_previous;
    uintptr_t sp;    /* the stack pointer of `call` while it is in progress, or else 0 */
    uint64_t weight; /* the calls that `call` stands for; 0 if it only primes the detectors */
    uint64_t system_time_before; /* the path's, when `call` began */
    LpCost clock_before;
    uint64_t last_end;    /* the thread's count of instructions when the last sample ended */
    uint64_t last_moment; /* the same for pauses.h */

    uint32_t calls_seen, calls_to_judge; /* in the present burst */
    uint64_t spent_steps;
    uint64_t states[]; /* of the function's detectors */
} Sampling;

static uint32_t sampled_paths;

static Sampling *new_sampling(const LpExaminedFunction *function)
{
    Sampling *sampling = lp_allocate(1, sizeof(Sampling) + function->size_of_states);
    sampling->function = function;
    sampled_paths++;
    return sampling;
}

static void *state_of(Sampling *sampling, const LpExaminer *examiner)
{
    return (char *)sampling->states + examiner->state_offset;
}

static bool is_worth_sampling(const LpFrame *frame, const LpExaminedFunction *function)
{
    if (lp_node_calls(frame->node) == 1)
        return function->least_size_of_first_call &&
               lp_begin_sample(function->row, frame->sp).size >= function->least_size_of_first_call;
    return lp_time_of_node(frame->node) / LP_PS_PER_NS >=
           (uint64_t)LEAST_TIME_NS * (1 + sampled_paths / PATHS_PER_RISE);
}

static bool has_budget(const LpWatch *watch)
{
    return watch->sampling->spent_steps <
           FREE_STEPS + lp_time_of_node(watch->node) / LP_PS_PER_NS / NS_PER_STEP;
}

/* Lets so many of the node's calls pass before the engine next shows one to the sampler. */
static void skip(LpNode *node, uint64_t calls)
{
    node->countdown = calls < LP_LONGEST_COUNTDOWN ? (int32_t)calls : LP_LONGEST_COUNTDOWN;
}

/* Gaps vary in length, so that the bursts cannot fall into step with a loop of the program. A hash
   makes them vary, so that they are the same in every run. */
static void skip_to_next_burst(LpNode *node)
{
    uint64_t calls = lp_node_calls(node), shortest = SHORTEST_GAP + calls / 6;
    skip(node, shortest + (lp_hash_number(LP_HASH_START, calls) >> 32) % shortest);
}

static bool needs_priming(const LpWatch *watch)
{
    Sampling *sampling = watch->sampling;
    if (!sampling->calls_seen)
        return lp_node_calls(watch->node) > 1;
    for (const LpExaminer *examiner = sampling->function->examiners; examiner->detector; examiner++)
        if (examiner->detector->needs_more_priming &&
            examiner->detector->needs_more_priming(state_of(sampling, examiner),
                                                   sampling->calls_seen))
            return has_budget(watch);
    return false;
}

static bool needs_every_call(Sampling *sampling)
{
    for (const LpExaminer *examiner = sampling->function->examiners; examiner->detector; examiner++)
        if (examiner->detector->needs_every_call &&
            examiner->detector->needs_every_call(state_of(sampling, examiner)))
            return true;
    return false;
}

/* Moves the burst on by one call, and returns that call's weight. The calls that no sample stands
   for yet are shared evenly among the calls that this burst has still to judge. */
static uint64_t advance_burst(LpWatch *watch)
{
    Sampling *sampling = watch->sampling;
    if (!sampling->calls_to_judge && !needs_priming(watch))
        sampling->calls_to_judge = JUDGED_PER_BURST;
    sampling->calls_seen++;
    skip(watch->node, 0);
    if (!sampling->calls_to_judge)
        return 0;
    uint64_t unrepresented = lp_node_calls(watch->node) - watch->represented_calls;
    uint64_t weight = (unrepresented + sampling->calls_to_judge - 1) / sampling->calls_to_judge;
    watch->represented_calls += weight;
    if (!--sampling->calls_to_judge && !needs_every_call(sampling)) {
        sampling->calls_seen = 0;
        skip_to_next_burst(watch->node);
    }
    return weight;
}

static void begin_sample(LpWatch *watch, const LpFrame *frame)
{
    Sampling *sampling = watch->sampling;
    uint64_t steps = lp_data_steps();
    sampling->has_previous &= sampling->calls_seen && !sampling->sp;
    sampling->weight = advance_burst(watch);
    sampling->sp = frame->sp;
    sampling->system_time_before = watch->system_time;
    sampling->clock_before = lp_running.clock;
    sampling->call = lp_begin_sample(sampling->function->row, frame->sp);
    sampling->call.node = watch->node;
    sampling->call.pause = lp_running.clock.of[LP_INSTRUCTIONS] - sampling->last_end;
    sampling->call.follows_wait = lp_has_paused_since(sampling->last_moment);
    for (const LpExaminer *examiner = sampling->function->examiners; examiner->detector; examiner++)
        if (examiner->detector->before_call)
            examiner->detector->before_call(state_of(sampling, examiner), &sampling->call);
    sampling->spent_steps += STEPS_PER_SAMPLE + lp_data_steps() - steps;
}

static bool sample_if_worthwhile(const LpFrame *frame, const LpExaminedFunction *function)
{
    LpNode *node = frame->node;
    LpWatch *watch = lp_find_watch(node);
    if (!watch || !watch->sampling) {
        if (!is_worth_sampling(frame, function)) {
            skip(node, lp_node_calls(node) - 1);
            return false;
        }
        watch = lp_watch(node);
        watch->sampling = new_sampling(function);
    }
    if (!watch->sampling->calls_seen && !has_budget(watch)) {
        skip_to_next_burst(node);
        return false;
    }
    begin_sample(watch, frame);
    return true;
}

/* While a handle is tracked, the engine shows every call here, even if its node is not yet due. */
static bool enter(const LpFrame *frame)
{
    enum { UNCOUNTED_GAP = 1000 }; /* for a path that has only run while counting was off */
    LpNode *node = frame->node;
    const LpExaminedFunction *function = lp_examined_function(node->routine);
    if (!function) {
        node->countdown = LP_NEVER_SAMPLED;
        return false;
    }
    if (function->sets_up_objects)
        lp_note_path_that_sets_up_objects(node);
    if (function->change == LP_CHANGES_PROGRAM)
        lp_note_passing_on();
    else if (function->change == LP_CHANGES_BUFFERING)
        lp_note_buffering_call(lp_name_of_routine(node->routine), frame->sp);
    else if (function->change)
        lp_note_changing_call(function->change, frame->sp);
    if (function->row->depends_on && node->countdown <= 0)
        lp_note_dependent_call(node, function->row, frame->sp);
    bool uses_handle = lp_handles_enter_call(frame, function->row);
    if (node->countdown > 0)
        node->countdown--;
    else if (!function->examiners[0].detector)
        skip(node, function->change ? 0 : LP_LONGEST_COUNTDOWN);
    else if (!lp_running.mask)
        skip(node, lp_node_calls(node) ? SHORTEST_GAP : UNCOUNTED_GAP);
    else if (sample_if_worthwhile(frame, function))
        return true;
    return uses_handle;
}

static void note_verdict(LpWatch *watch, const LpFindingKind *kind, LpVerdict verdict)
{
    const Sampling *sampling = watch->sampling;
    if (!verdict.waste.saving || !sampling->weight)
        return;
    lp_note_sampled_waste(watch, kind, verdict.waste, sampling->weight);
    if (verdict.saved_in_caller)
        lp_note_further_saving(watch, kind, watch->node->parent,
                               verdict.saved_in_caller * sampling->weight);
    for (size_t i = 0; i < LP_MOST_HANDLE_USERS; i++) {
        const LpHandleUser *user = &sampling->call.handle_users[i];
        if (user->use & verdict.saved_handle_uses)
            lp_note_further_saving(watch, kind, user->node, user->time * sampling->weight);
    }
}

static void judge(LpWatch *watch, uint32_t calls_tracked)
{
    Sampling *sampling = watch->sampling;
    uint64_t steps = lp_data_steps();
    const LpSample *previous = sampling->has_previous ? &sampling->previous : NULL;
    for (const LpExaminer *examiner = sampling->function->examiners; examiner->detector;
         examiner++) {
        const LpDetector *detector = examiner->detector;
        void *state = state_of(sampling, examiner);
        note_verdict(watch, detector->kind, detector->judge_call(state, &sampling->call, previous));
        if (detector->rules_out && sampling->weight)
            lp_rule_out(watch, detector->kind, detector->rules_out(state));
    }
    watch->judged_samples += sampling->weight > 0;
    sampling->previous = sampling->call;
    sampling->has_previous = true;
    sampling->spent_steps += calls_tracked + lp_data_steps() - steps;
}

static void tell_overhearers(const LpSample *call)
{
    for (const LpDetector *const *detector = lp_detectors; *detector; detector++)
        if ((*detector)->overhear_call)
            (*detector)->overhear_call(call);
}

/* A sample is dropped if another thread has begun one on the same path meanwhile, or if the call
   was left by a longjmp or an exception. */
static void leave(const LpFrame *frame)
{
    lp_handles_leave_call(frame);
    LpWatch *watch = lp_find_watch(frame->node);
    Sampling *sampling = watch ? watch->sampling : NULL;
    if (!sampling || sampling->sp != frame->sp || !(frame->flags & LP_FRAME_RETURNED))
        return;
    LpSample *call = &sampling->call;
    uint64_t steps = lp_data_steps();
    sampling->sp = 0;
    sampling->last_end = lp_running.clock.of[LP_INSTRUCTIONS];
    sampling->last_moment = lp_moment();
    call->system_time = watch->system_time - sampling->system_time_before;
    call->time = lp_time_of_call(frame->node, sampling->clock_before, call->system_time);
    lp_end_sample(call);
    for (const LpExaminer *examiner = sampling->function->examiners; examiner->detector; examiner++)
        if (examiner->detector->after_call)
            examiner->detector->after_call(state_of(sampling, examiner), call);
    tell_overhearers(call);
    sampling->spent_steps += lp_data_steps() - steps;
    if (call->created)
        lp_track_handle(watch, call, judge);
    else
        judge(watch, 0);
}

const LpSampler lp_waste_sampler = {enter, leave};

void lp_sampler_reset(void)
{
    lp_handles_clear();
    sampled_paths = 0;
}
