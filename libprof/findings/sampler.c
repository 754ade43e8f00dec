/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "findings/sampler.h"

#include "estimate/pricing.h"
#include "findings/following.h"
#include "findings/guest_data.h"
#include "findings/mechanism.h"

enum {
    JUDGED_PER_BURST = 8,
    SHORTEST_GAP = 8,
    LEAST_TIME_NS = 10000, /* of a path that is sampled; it doubles at this many paths: */
    PATHS_PER_RISE = 64,
    LARGE_CALL = 64 << 10, /* bytes; so large a call may be a path's only one */
    FREE_STEPS = 300,      /* the budget of a path, in the steps of guest_data.h */
    NS_PER_STEP = 128,
    STEPS_PER_SAMPLE = 2,
};

static const LpCallMechanism *const mechanisms[] = {
    LP_EACH_CALL_MECHANISM(LP_ADDRESS_OF_MECHANISM)};

typedef struct LpSampling {
    LpSample call, previous;
    bool has_previous;
    uintptr_t sp;    /* of `call` while it runs, or 0 */
    uint64_t weight; /* the calls that it stands for; 0 if it only primes */
    uint64_t system_time_before, last_end;

    uint32_t seen, to_judge; /* in this burst */
    uint64_t steps;
    void *states[LP_LENGTH(mechanisms)];
    uint64_t storage[]; /* of the states */
} Sampling;

static uint32_t sampled_paths;

#define EACH_MECHANISM_OF(known, i)                                                                \
    for (size_t i = 0; (i) < LP_LENGTH(mechanisms); (i)++)                                         \
        if (lp_is_examined_for(known, mechanisms[i]->kind))

static size_t words_of_state(size_t mechanism)
{
    return (mechanisms[mechanism]->state_size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
}

static Sampling *new_sampling(const LpKnownFunction *known)
{
    size_t words = 0;
    EACH_MECHANISM_OF (known, i)
        words += words_of_state(i);
    Sampling *sampling = lp_allocate(1, sizeof(Sampling) + words * sizeof(uint64_t));
    EACH_MECHANISM_OF (known, i)
        sampling->states[i] = sampling->storage + (words -= words_of_state(i));
    sampled_paths++;
    return sampling;
}

static bool is_sampled(const LpKnownFunction *known)
{
    EACH_MECHANISM_OF (known, i)
        return true;
    return false;
}

static bool is_worth_sampling(const LpFrame *frame, const LpKnownFunction *known)
{
    if (lp_node_calls(frame->node) == 1)
        return lp_is_examined_for(known, LP_CLEARED_TWICE) &&
               lp_begin_sample(known, frame->sp).size >= LARGE_CALL;
    return lp_time_of_node(frame->node) / LP_PS_PER_NS >=
           (uint64_t)LEAST_TIME_NS * (1 + sampled_paths / PATHS_PER_RISE);
}

static bool has_budget(const LpWatch *watch)
{
    return watch->sampling->steps <
           FREE_STEPS + lp_time_of_node(watch->node) / LP_PS_PER_NS / NS_PER_STEP;
}

static void skip(LpNode *node, uint64_t calls)
{
    node->countdown = calls < LP_LONGEST_COUNTDOWN ? (int32_t)calls : LP_LONGEST_COUNTDOWN;
}

/* The gap is uneven, so that it cannot fall into step with a loop. It is the same in every run. */
static void skip_to_next_burst(LpNode *node)
{
    uint64_t calls = lp_node_calls(node), shortest = SHORTEST_GAP + calls / 6;
    skip(node, shortest + (lp_hash_number(LP_HASH_START, calls) >> 32) % shortest);
}

static bool needs_priming(const LpWatch *watch)
{
    const Sampling *sampling = watch->sampling;
    if (!sampling->seen)
        return lp_node_calls(watch->node) > 1;
    EACH_MECHANISM_OF (watch->known, i)
        if (mechanisms[i]->wants_more &&
            mechanisms[i]->wants_more(sampling->states[i], sampling->seen))
            return has_budget(watch);
    return false;
}

/* Moves the burst on by one call, and returns the weight of that call. */
static uint64_t advance_burst(LpWatch *watch)
{
    Sampling *sampling = watch->sampling;
    if (!sampling->to_judge && !needs_priming(watch))
        sampling->to_judge = JUDGED_PER_BURST;
    sampling->seen++;
    skip(watch->node, 0);
    if (!sampling->to_judge)
        return 0;
    uint64_t uncovered = lp_node_calls(watch->node) - watch->covered;
    uint64_t weight = (uncovered + sampling->to_judge - 1) / sampling->to_judge;
    watch->covered += weight;
    if (!--sampling->to_judge) {
        sampling->seen = 0;
        skip_to_next_burst(watch->node);
    }
    return weight;
}

static void begin_sample(LpWatch *watch, const LpFrame *frame)
{
    Sampling *sampling = watch->sampling;
    uint64_t steps = lp_data_steps();
    sampling->has_previous &= sampling->seen && !sampling->sp;
    sampling->weight = advance_burst(watch);
    sampling->sp = frame->sp;
    sampling->system_time_before = watch->system_time;
    sampling->call = lp_begin_sample(watch->known, frame->sp);
    sampling->call.node = watch->node;
    sampling->call.pause = lp_running.clock.of[LP_INSTRUCTIONS] - sampling->last_end;
    EACH_MECHANISM_OF (watch->known, i)
        if (mechanisms[i]->enter)
            mechanisms[i]->enter(sampling->states[i], &sampling->call);
    sampling->steps += STEPS_PER_SAMPLE + lp_data_steps() - steps;
}

static bool sample_if_worthwhile(const LpFrame *frame, const LpKnownFunction *known)
{
    LpNode *node = frame->node;
    LpWatch *watch = lp_find_watch(node);
    if (!watch || !watch->sampling) {
        if (!is_worth_sampling(frame, known)) {
            skip(node, lp_node_calls(node) - 1);
            return false;
        }
        watch = lp_watch(node);
        watch->sampling = new_sampling(known);
    }
    if (!watch->sampling->seen && !has_budget(watch)) {
        skip_to_next_burst(node);
        return false;
    }
    begin_sample(watch, frame);
    return true;
}

static bool enter(const LpFrame *frame)
{
    enum { UNCOUNTED_GAP = 1000 };
    LpNode *node = frame->node;
    const LpKnownFunction *known = lp_known_routine(node->routine);
    if (!known) {
        node->countdown = LP_NEVER_SAMPLED;
        return false;
    }
    bool uses_handle = lp_following_enter(frame, known);
    if (node->countdown > 0)
        node->countdown--;
    else if (!is_sampled(known))
        skip(node, LP_LONGEST_COUNTDOWN);
    else if (!lp_running.mask)
        skip(node, lp_node_calls(node) ? SHORTEST_GAP : UNCOUNTED_GAP);
    else if (sample_if_worthwhile(frame, known))
        return true;
    return uses_handle;
}

static void record(LpWatch *watch, LpFindingKind kind, LpVerdict verdict)
{
    const Sampling *sampling = watch->sampling;
    if (!verdict.waste.saving || !sampling->weight)
        return;
    lp_note_sampled_waste(watch, kind, verdict.waste, sampling->weight);
    if (verdict.saved_in_caller)
        lp_note_further_saving(watch, kind, watch->node->parent,
                               verdict.saved_in_caller * sampling->weight);
    for (size_t i = 0; i < LP_MOST_FOLLOWERS; i++) {
        const LpFollower *follower = &sampling->call.followers[i];
        if (follower->use & verdict.saved_uses)
            lp_note_further_saving(watch, kind, follower->node, follower->time * sampling->weight);
    }
}

static void judge(LpWatch *watch, uint32_t calls_followed)
{
    Sampling *sampling = watch->sampling;
    uint64_t steps = lp_data_steps();
    const LpSample *previous = sampling->has_previous ? &sampling->previous : NULL;
    EACH_MECHANISM_OF (watch->known, i) {
        const LpCallMechanism *mechanism = mechanisms[i];
        record(watch, mechanism->kind,
               mechanism->judge(sampling->states[i], &sampling->call, previous));
        if (mechanism->rules_out && sampling->weight)
            lp_rule_out(watch, mechanism->kind, mechanism->rules_out(sampling->states[i]));
    }
    watch->judged += sampling->weight > 0;
    sampling->previous = sampling->call;
    sampling->has_previous = true;
    sampling->steps += calls_followed + lp_data_steps() - steps;
}

/* A call is dropped if another thread's has replaced it, or if it never returned. */
static void leave(const LpFrame *frame)
{
    lp_following_leave(frame);
    LpWatch *watch = lp_find_watch(frame->node);
    Sampling *sampling = watch ? watch->sampling : NULL;
    if (!sampling || sampling->sp != frame->sp || !(frame->flags & LP_FRAME_RETURNED))
        return;
    LpSample *call = &sampling->call;
    uint64_t steps = lp_data_steps();
    sampling->sp = 0;
    sampling->last_end = lp_running.clock.of[LP_INSTRUCTIONS];
    call->system_time = watch->system_time - sampling->system_time_before;
    call->time = lp_time_of_call(frame, call->system_time);
    lp_end_sample(call);
    sampling->steps += lp_data_steps() - steps;
    if (call->gave)
        lp_follow(watch, call, judge);
    else
        judge(watch, 0);
}

const LpSampler lp_waste_sampler = {enter, leave};

void lp_sampler_reset(void)
{
    lp_following_clear();
    sampled_paths = 0;
}
