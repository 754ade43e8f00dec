/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/rising/growing_loop.h"

#include "collector/engine/line_samples.h"
#include "common/base/sort.h"

/* An inner loop goes round so often for each repeat. */
enum { FEWEST_ROUNDS = 8 };

/* A loop that goes over all the earlier items has rounds in proportion to their number, even if it
   is vectorised. A loop with fewer may merely wait for an event that grows rarer, such as a new
   word, unless its ramp is exact. */
enum { MOST_REPEATS_FOR_EACH_ROUND = 100 };

typedef struct {
    const LpBackEdge *edge;
    double rounds; /* for each repeat */
} Loop;

/* Inner loops whose code overlaps. */
typedef struct {
    const Loop *loops;
    uint32_t count;
    double share;
} Nest;

static int lower_target_first(const void *left, const void *right, void *context)
{
    (void)context;
    return lp_rising(((const Loop *)left)->edge->target, ((const Loop *)right)->edge->target);
}

/* The caller frees the result. `scale` turns sampled executions into rounds for each repeat. */
static Loop *inner_loops(LpRoutine *routine, double scale, uint32_t *count)
{
    Loop *loops = NULL;
    *count = 0;
    for (const LpBackEdge *edge = lp_first_back_edge(routine); edge; edge = edge->next) {
        double rounds = scale * (double)lp_sampled_executions(routine, edge->source);
        if (rounds < FEWEST_ROUNDS)
            continue;
        loops = lp_reallocate(loops, *count + 1, sizeof *loops);
        loops[(*count)++] = (Loop){edge, rounds};
    }
    lp_sort(loops, *count, sizeof *loops, lower_target_first, NULL);
    return loops;
}

static Nest first_nest(const LpRoutine *routine, const Loop *loops, uint32_t count, uint64_t all)
{
    Nest nest = {loops, .count = 0};
    uintptr_t end = loops[0].edge->source;
    for (; nest.count < count && loops[nest.count].edge->target <= end; nest.count++)
        if (loops[nest.count].edge->source > end)
            end = loops[nest.count].edge->source;
    nest.share = (double)lp_sampled_between(routine, loops[0].edge->target, end) / (double)all;
    return nest;
}

/* Returns the outermost loop around the busiest one. For example, the search of a list is the loop
   that grows, rather than the comparison of two names within it. */
static Loop main_loop(Nest nest)
{
    Loop chosen = nest.loops[0];
    for (uint32_t i = 1; i < nest.count; i++)
        if (nest.loops[i].rounds > chosen.rounds)
            chosen = nest.loops[i];
    for (uint32_t i = 0; i < nest.count; i++) {
        const LpBackEdge *edge = nest.loops[i].edge;
        if (edge->target < chosen.edge->target && edge->source > chosen.edge->source)
            chosen = nest.loops[i];
    }
    return chosen;
}

/* The code outside the hottest nest must not grow too, as it does if each item is larger than the
   last. Nor may a second nest be so costly that the ramp could lie there. The margins allow for the
   error of the samples. */
static bool accounts_for_excess(double hottest, double second, double excess)
{
    return 1 - hottest <= 1.5 * (1 - excess) + 0.05 && hottest >= 0.75 * excess &&
           second < 0.75 * excess;
}

LpGrowingLoop lp_find_growing_loop(LpRoutine *routine, const LpRamp *ramp, uint64_t self,
                                   uint64_t repeats, double excess_share)
{
    LpGrowingLoop found = {0};
    uint64_t all = lp_sampled_between(routine, 0, UINTPTR_MAX);
    if (!all)
        return found;
    uint32_t count;
    Loop *loops = inner_loops(routine, (double)self / (double)all / (double)repeats, &count);

    Nest hottest = {0};
    double second = 0;
    for (uint32_t i = 0; i < count;) {
        Nest nest = first_nest(routine, loops + i, count - i, all);
        i += nest.count;
        double lesser = nest.share < hottest.share ? nest.share : hottest.share;
        second = lesser > second ? lesser : second;
        hottest = nest.share > hottest.share ? nest : hottest;
    }
    if (hottest.count && accounts_for_excess(hottest.share, second, excess_share)) {
        Loop loop = main_loop(hottest);
        if (ramp->is_exact || loop.rounds * MOST_REPEATS_FOR_EACH_ROUND >= (double)ramp->repeats)
            found = (LpGrowingLoop){loop.edge, hottest.share};
    }
    lp_free(loops);
    return found;
}

const LpBackEdge *lp_busiest_back_edge(LpRoutine *routine)
{
    const LpBackEdge *busiest = NULL;
    uint64_t most = 0;
    for (const LpBackEdge *edge = lp_first_back_edge(routine); edge; edge = edge->next) {
        uint64_t executions = lp_sampled_executions(routine, edge->source);
        busiest = executions > most ? edge : busiest;
        most = executions > most ? executions : most;
    }
    return busiest;
}
