/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/rising/rises.h"

#include "collector/detection/rising/histories.h"
#include "collector/detection/rising/item_sizes.h"

/* A path is examined if it has one part in so many of the run's instructions. It takes less to show
   that the items grow than to deserve a finding. */
enum { PARTS_TO_BE_EXAMINED = 100, PARTS_TO_BE_REPORTED = 25 };

/* The instructions that each repeat must add. The C library handles many bytes in one. */
static const double least_slope_of_program = 0.25, least_slope_of_library = 0.02;

/* What is counted as a repeat: the node's calls, or else the back edge of this index. */
enum { BY_CALLS = -1 };

typedef struct {
    bool exists;
    bool follows_bytes; /* the bytes that are moved for each repeat have the same ramp */
    LpRamp ramp;
    uint64_t start, end; /* moments */
} Trend;

typedef struct {
    LpNode *key;
    Trend of_calls, of_own_code;
} Candidate;

/* A history with its present note, and room for one series of totals. */
typedef struct {
    const LpHistory *history;
    LpNote present;
    LpTotals *totals;
} Study;

static const LpNote *note_at(const Study *study, uint32_t index)
{
    return index < study->history->count ? &study->history->notes[index] : &study->present;
}

static uint64_t repeats_in(const LpNote *note, int counter)
{
    if (counter == BY_CALLS)
        return note->calls;
    return (uint32_t)counter < note->edge_count ? note->passes[counter] : 0;
}

/* Compares the ramp's two halves. Its first interval is left out, since the bytes in that may have
   been moved long before. A few buffers prove nothing. */
static bool follows_bytes(const Study *study, const LpRamp *ramp)
{
    enum { LEAST_BYTES = 32768 };
    const LpTotals *totals = study->totals;
    uint32_t first = ramp->first + 1, middle = first, last = ramp->last;
    while (middle + 1 < last &&
           2 * totals[middle].repeats < totals[first].repeats + totals[last].repeats)
        middle++;
    double early = (double)(note_at(study, middle)->bytes - note_at(study, first)->bytes);
    double late = (double)(note_at(study, last - 1)->bytes - note_at(study, middle)->bytes);
    if (early + late < LEAST_BYTES)
        return false;
    early /= (double)(totals[middle].repeats - totals[first].repeats + 1);
    late /= (double)(totals[last - 1].repeats - totals[middle].repeats + 1);
    double least_ratio = lp_is_shallow(ramp) ? 1.08 : 1.4;
    return ramp->falls ? early > least_ratio * late : late > least_ratio * early;
}

static Trend find_trend(const Study *study, int counter, bool is_inclusive)
{
    uint32_t count = study->history->count + 1;
    for (uint32_t i = 0; i < count; i++) {
        const LpNote *note = note_at(study, i);
        study->totals[i] =
            (LpTotals){repeats_in(note, counter), is_inclusive ? note->inclusive : note->self};
    }
    bool is_library = lp_is_library_group(study->history->key->routine->group);
    Trend trend = {0};
    trend.exists =
        lp_find_ramp(study->totals, count,
                     is_library ? least_slope_of_library : least_slope_of_program, &trend.ramp);
    if (trend.exists) {
        trend.follows_bytes = follows_bytes(study, &trend.ramp);
        trend.start = note_at(study, trend.ramp.first + 1)->moment;
        trend.end = note_at(study, trend.ramp.last - 1)->moment;
    }
    return trend;
}

/* Only a jump into the busiest loop, or around it, can count how often that loop is run. There may
   be several, of which some count only a part of the passes. */
static Trend find_trend_of_own_code(const Study *study)
{
    enum { LEAST_COST_OF_PASS = 100 };
    LpRoutine *routine = study->history->key->routine;
    Trend best = find_trend(study, BY_CALLS, false);
    const LpBackEdge *loop = lp_busiest_back_edge(routine), *edge = lp_first_back_edge(routine);
    if (best.exists || !loop)
        return best;
    for (uint32_t i = 0; i < study->present.edge_count; i++, edge = edge->next) {
        if (edge->target > loop->source || edge->source < loop->target ||
            edge->count > study->present.self / LEAST_COST_OF_PASS ||
            (best.exists && edge->count <= best.ramp.all_repeats))
            continue;
        Trend trend = find_trend(study, (int)i, false);
        best = trend.exists ? trend : best;
    }
    return best;
}

static void examine(const LpHistory *history, LpTable *candidates)
{
    Study study = {history, lp_present_note(history->key),
                   lp_allocate(history->count + 1, sizeof(LpTotals))};
    Candidate candidate = {history->key, .of_calls = find_trend(&study, BY_CALLS, true)};
    if (study.present.edge_count)
        candidate.of_own_code = find_trend_of_own_code(&study);
    if (candidate.of_calls.exists || candidate.of_own_code.exists)
        *(Candidate *)lp_table_get(candidates, &candidate.key) = candidate;
    lp_free(study.present.passes);
    lp_free(study.totals);
}

static uint64_t whole_cost(const LpNode *node)
{
    uint64_t self = lp_node_self(node).of[LP_INSTRUCTIONS];
    uint64_t inclusive = lp_node_inclusive(node).of[LP_INSTRUCTIONS];
    return self > inclusive ? self : inclusive;
}

/* The self cost of the routine's nodes, or of all nodes if it is NULL. */
static uint64_t self_cost_of(const LpRoutine *routine)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < lp_tree.awake_count; i++)
        if (!routine || lp_tree.awake[i]->routine == routine)
            sum += lp_tree.awake[i]->tallies[LP_INSTRUCTIONS].self;
    return sum;
}

static bool is_below(const LpNode *node, const LpNode *ancestor)
{
    while (node->depth > ancestor->depth)
        node = node->parent;
    return node == ancestor;
}

static bool calls_itself(const LpNode *node)
{
    for (uint32_t i = 0; i < lp_tree.awake_count; i++)
        if (lp_tree.awake[i]->context == node && lp_tree.awake[i] != node)
            return true;
    return false;
}

static bool run_together(const Trend *one, const Trend *other)
{
    if (!one->exists || !other->exists || one->ramp.falls != other->ramp.falls)
        return false;
    uint64_t start = one->start > other->start ? one->start : other->start;
    uint64_t end = one->end < other->end ? one->end : other->end;
    return end > start && end - start > (one->end - one->start) / 2;
}

/* An inlined function such as std::sort makes several calls for one call in the user's source. */
static bool are_one_call(const LpNode *one, const LpNode *other)
{
    const LpSite *site = one->site, *other_site = other->site;
    return one->parent == other->parent && site->is_inlined && other_site->is_inlined &&
           site->place.file == other_site->place.file && site->place.line == other_site->place.line;
}

/* Whether other code has a ramp at the same time. That code is then either the real cause, below
   this node, or a sign that the items grow. A caller's calls hold this node's ramp anyway. */
static bool has_rival(const LpTable *candidates, const Candidate *own, const Trend *trend)
{
    LP_EACH (const Candidate, other, candidates) {
        if (other->key->routine == own->key->routine || are_one_call(other->key, own->key))
            continue;
        if (run_together(trend, &other->of_own_code) ||
            (!is_below(own->key, other->key) && run_together(trend, &other->of_calls)))
            return true;
    }
    return false;
}

/* The samples and the back edges are the routine's, whichever path led to it. */
static LpRise rise_of_loop(const Candidate *candidate)
{
    LpNode *node = candidate->key;
    LpRise rise = {node, .ramp = candidate->of_own_code.ramp};
    double self = (double)lp_node_self(node).of[LP_INSTRUCTIONS];
    uint64_t self_of_routine = self_cost_of(node->routine);
    double paths = (double)self_of_routine / self;
    bool is_by_calls = rise.ramp.all_repeats == lp_node_calls(node);
    uint64_t repeats = (uint64_t)((double)rise.ramp.all_repeats * (is_by_calls ? paths : 1));
    rise.loop = lp_find_growing_loop(node->routine, &rise.ramp, self_of_routine, repeats,
                                     (double)rise.ramp.excess / self);

    /* A counter that stopped early has seen only a part of the loop's work. */
    if ((double)rise.ramp.all_cost < 0.75 * rise.loop.share * self)
        rise.loop.edge = NULL;
    if (!is_by_calls) {
        rise.ramp.all_repeats = (uint64_t)((double)repeats / paths + 0.5);
        rise.ramp.highest *= paths;
    }
    return rise;
}

/* Returns the trend behind the rise, or NULL if the node has none that could be reported. The cause
   of a shallow ramp may be a small part of a call, so it needs a loop to point to. */
static const Trend *choose(const Candidate *candidate, LpRise *rise)
{
    const Trend *of_calls = &candidate->of_calls, *of_own_code = &candidate->of_own_code;
    bool is_spread = false;
    if (of_own_code->exists && !(of_calls->exists && calls_itself(candidate->key))) {
        *rise = rise_of_loop(candidate);
        if (rise->loop.edge)
            return of_own_code;
        is_spread = 2 * of_own_code->ramp.excess > of_calls->ramp.excess;
    }
    *rise = (LpRise){candidate->key, of_calls->ramp, .is_spread = is_spread};
    return of_calls->exists && !lp_is_shallow(&rise->ramp) ? of_calls : NULL;
}

void lp_visit_rises(void visit(const LpRise *rise, void *context), void *context)
{
    uint64_t run = self_cost_of(NULL);
    LpTable candidates = LP_TABLE_OF(Candidate);
    LP_EACH (const LpHistory, history, lp_histories())
        if (whole_cost(history->key) >= run / PARTS_TO_BE_EXAMINED)
            examine(history, &candidates);

    LP_EACH (const Candidate, candidate, &candidates) {
        if (whole_cost(candidate->key) < run / PARTS_TO_BE_REPORTED)
            continue;
        LpRise rise;
        const Trend *trend = choose(candidate, &rise);
        if (trend && !trend->follows_bytes && !has_rival(&candidates, candidate, trend) &&
            !lp_item_sizes_follow(candidate->key, &trend->ramp))
            visit(&rise, context);
    }
    lp_table_clear(&candidates);
}
