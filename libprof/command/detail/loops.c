/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/loops.h"

#include "command/arithmetic.h"
#include "command/detail/loop_home.h"
#include "command/detail/loop_nest.h"
#include "command/input/stamps.h"

typedef struct {
    const LpFlowGraph *graph;
    const LpLoopNest *nest;
    const LpCycle *cycle;
    LpLoopHome home;
} Shape;

typedef struct {
    uint32_t key; /* the callee */
    uint64_t calls;
    LpCost cost;
} Called;

#define EACH_BLOCK(block, shape)                                                                   \
    for (uint32_t at = (shape)->cycle->start, block;                                               \
         at < (shape)->cycle->end && ((block) = (shape)->nest->blocks[at], true); at++)

static uint64_t exits_from(const Shape *shape, uint32_t index)
{
    const LpFlowBlock *block = &shape->graph->blocks[index];
    uint64_t count = 0;
    for (uint32_t i = 0; i < block->edge_count; i++)
        if (!lp_cycle_holds(shape->nest, shape->cycle, block->edges[i].to))
            count += block->edges[i].count;
    return count;
}

static uint64_t repeats_from(const Shape *shape, uint32_t index)
{
    const LpFlowBlock *block = &shape->graph->blocks[index];
    uint64_t count = 0;
    for (uint32_t i = 0; i < block->edge_count; i++)
        if (block->edges[i].to == shape->cycle->header)
            count += block->edges[i].count;
    return count;
}

/* A loop's home is found from the instructions that control it: its first one, and the jumps that
   repeat or leave it. Other instructions may have been moved into the loop from the code around
   it. */
static void find_home(Shape *shape)
{
    const LpFlowBlock *blocks = shape->graph->blocks;
    lp_widen_loop_home(&shape->home, blocks[shape->cycle->header].first);
    EACH_BLOCK(block, shape)
    if (repeats_from(shape, block) || exits_from(shape, block))
        lp_widen_loop_home(&shape->home, blocks[block].last);
}

static LpPlace end_place(const Shape *shape, uint32_t block)
{
    return lp_place_in_loop_home(&shape->home, shape->graph->blocks[block].last);
}

/* Unoptimized GCC puts the condition below the body, and enters the loop by a jump to it. */
static bool tests_below_body(const Shape *shape)
{
    EACH_BLOCK(block, shape)
    if (block >= shape->cycle->header && repeats_from(shape, block))
        return false;
    return true;
}

/* Whether the blocks from `first` to `last` hold any of the loop's code from another line. */
static bool has_other_line(const Shape *shape, uint32_t first, uint32_t last, LpPlace place)
{
    EACH_BLOCK(index, shape)
    {
        const LpFlowBlock *block = &shape->graph->blocks[index];
        if (index < first || index > last)
            continue;
        for (const LpStep *step = block->first; step <= block->last; step++)
            if (lp_place_in_loop_home(&shape->home, step).line != place.line)
                return true;
    }
    return false;
}

/* Finds the test of a loop that tests at its top and jumps back from its end. A block is that test
 * if all code before it is from its own line, or if both its jump and the jump back are from the
 * loop statement's line. Returns the test's block, or LP_NONE. */
static uint32_t test_above_body(const Shape *shape)
{
    uint32_t test = LP_NONE;
    EACH_BLOCK(block, shape)
    if (block >= shape->cycle->header && block < test && exits_from(shape, block))
        test = block;
    if (test == LP_NONE || repeats_from(shape, test))
        return LP_NONE;
    LpPlace place = end_place(shape, test);
    bool code_above = has_other_line(shape, 0, test, place);
    bool code_below = has_other_line(shape, test + 1, LP_NONE, place);
    if (code_above && !code_below)
        return LP_NONE; /* The body came first, and only the increment follows. */
    EACH_BLOCK(block, shape)
    {
        if (!repeats_from(shape, block) || exits_from(shape, block))
            continue;
        bool same_line = end_place(shape, block).line == place.line;
        if (place.line ? same_line || !code_above : test == shape->cycle->header)
            return test;
    }
    return LP_NONE;
}

/* Finds the block that jumps back, in a loop that tests after its body. One that can also leave the
 * loop is preferred. */
static uint32_t closing_block(const Shape *shape)
{
    uint32_t best = shape->cycle->header;
    uint64_t most = 0;
    bool best_exits = false;
    EACH_BLOCK(block, shape)
    {
        uint64_t repeats = repeats_from(shape, block);
        bool exits = exits_from(shape, block) > 0;
        if (repeats && (exits == best_exits ? repeats > most : exits)) {
            best = block;
            most = repeats;
            best_exits = exits;
        }
    }
    return best;
}

static void place_at(LpLoop *loop, const Shape *shape, const LpStep *test)
{
    loop->place = lp_place_in_loop_home(&shape->home, test);
    loop->test_address = test->address;
    loop->home_depth = lp_depth_of_loop_home(&shape->home);
}

/* An iteration is a pass through the header, except a pass in which the loop's condition fails
   before the body runs. */
static void count_iterations(LpLoop *loop, const Shape *shape)
{
    uint32_t header = shape->cycle->header, test = LP_NONE;
    uint64_t refusals = 0;
    if (tests_below_body(shape)) {
        EACH_BLOCK(block, shape)
        {
            uint64_t exits = block >= header ? exits_from(shape, block) : 0;
            refusals += exits;
            if (exits && block < test)
                test = block;
        }
        uint32_t closing = closing_block(shape);
        if (test == LP_NONE)
            test = exits_from(shape, closing) ? closing : header;
    } else {
        test = test_above_body(shape);
        refusals = test == LP_NONE ? 0 : exits_from(shape, test);
        if (test == LP_NONE)
            test = closing_block(shape);
    }
    place_at(loop, shape, shape->graph->blocks[test].last);
    const LpStep *first = shape->graph->blocks[header].first;
    loop->address = first->address;
    loop->iterations = lp_excess(first->reached, refusals);
    if (!loop->place.line)
        place_at(loop, shape, first);
}

/* Finds an instruction that ran once in each iteration, whose counts by thread therefore say how
 * the threads divided the iterations. */
static const LpStep *iteration_counter(const LpLoop *loop, const Shape *shape)
{
    const LpStep *header = shape->graph->blocks[shape->cycle->header].first, *counter = NULL;
    EACH_BLOCK(block, shape)
    {
        const LpStep *step = shape->graph->blocks[block].first;
        if (step->reached == loop->iterations && (!counter || step < counter))
            counter = step;
    }
    return counter && header->reached != loop->iterations ? counter : header;
}

static void add_step(LpLoop *loop, const LpStep *step, bool counts_iterations)
{
    loop->instructions += step->instructions;
    for (uint32_t i = 0; i < step->call_count; i++)
        lp_cost_add(&loop->inclusive, step->calls[i].inclusive);
    for (uint32_t i = 0; i < step->share_count; i++) {
        uint64_t executions = step->shares[i].executions;
        LpLoopShare *share = lp_table_get(&loop->shares, &step->shares[i].key.thread);
        share->instructions += lp_scaled_down(step->instructions, executions, step->executions);
        if (counts_iterations)
            share->iterations += lp_scaled_down(loop->iterations, executions, step->executions);
    }
}

static void add_costs(LpLoop *loop, const Shape *shape, const LpFunction *function, LpCost whole)
{
    const LpStep *counter = iteration_counter(loop, shape);
    EACH_BLOCK(index, shape)
    {
        const LpFlowBlock *block = &shape->graph->blocks[index];
        for (const LpStep *step = block->first; step <= block->last; step++)
            add_step(loop, step, step == counter);
    }
    LpCost *cost = &loop->inclusive;
    cost->of[LP_INSTRUCTIONS] += loop->instructions;

    /* The other events are known only for the whole function, so the loop gets its share of them.
     */
    for (LpEvent event = LP_LIBRARY_CALLS + 1; event < LP_EVENTS; event++)
        cost->of[event] += lp_scaled_down(function->self.of[event], loop->instructions,
                                          function->self.of[LP_INSTRUCTIONS]);

    /* If a callee calls back into this function, the cost of that call includes the loop's code a
       second time. So a loop's cost is capped at that of all the calls to its function, where that
       is known. */
    for (LpEvent event = 0; event < LP_EVENTS && whole.of[LP_INSTRUCTIONS]; event++)
        if (event != LP_LIBRARY_CALLS)
            cost->of[event] = lp_least(cost->of[event], whole.of[event]);
}

static void name_library_function(LpLoop *loop, const Shape *shape, const LpProfile *profile,
                                  const LpCycle *const *innermost)
{
    LpTable callees = LP_TABLE_OF(Called);
    EACH_BLOCK(index, shape)
    {
        const LpFlowBlock *block = &shape->graph->blocks[index];
        if (innermost[index] != shape->cycle)
            continue;
        for (const LpStep *step = block->first; step <= block->last; step++) {
            for (uint32_t i = 0; i < step->call_count; i++) {
                Called *called = lp_table_get(&callees, &step->calls[i].key.callee);
                called->calls += step->calls[i].calls;
                lp_cost_add(&called->cost, step->calls[i].inclusive);
            }
        }
    }
    LP_EACH (const Called, called, &callees) {
        if (lp_profile_function(profile, called->key)->kind == LP_LIBRARY &&
            lp_profile_metric(profile, called->cost) >=
                lp_profile_metric(profile, loop->library_function_cost)) {
            loop->library_function = called->key;
            loop->library_function_calls = called->calls;
            loop->library_function_cost = called->cost;
        }
    }
    lp_table_clear(&callees);
}

static void add_function(LpLoops *loops, const LpProfile *profile, const LpStepIndex *code,
                         uint32_t index, LpCost whole, LpDebugChains *chains)
{
    const LpFunction *function = lp_profile_function(profile, index);
    LpSteps steps = code->of_function[index];
    LpFlowGraph graph = lp_flow_graph(steps, function->address);
    LpLoopNest nest = lp_loop_nest(&graph);
    const LpCycle **innermost = lp_allocate(graph.block_count, sizeof *innermost);
    for (const LpCycle *cycle = nest.cycles; cycle < nest.cycles + nest.count; cycle++)
        for (uint32_t i = cycle->start; i < cycle->end; i++)
            innermost[nest.blocks[i]] = cycle;

    uint32_t base = loops->count;
    for (uint32_t block = 0; block < graph.block_count; block++)
        for (const LpStep *step = graph.blocks[block].first;
             innermost[block] && step <= graph.blocks[block].last; step++)
            loops->of_step[step - code->steps] = base + (uint32_t)(innermost[block] - nest.cycles);

    loops->loops = lp_reallocate(loops->loops, base + nest.count, sizeof *loops->loops);
    for (const LpCycle *cycle = nest.cycles; cycle < nest.cycles + nest.count; cycle++) {
        LpLoop loop = {
            .function = index,
            .parent = LP_NONE,
            .depth = 1,
            .entries = cycle->entries,
            .library_function = LP_NONE,
            .shares = LP_TABLE_OF(LpLoopShare),
        };
        /* gcc 14.2 miscompiles this test as a conditional expression, and always reads the parent.
         */
        if (cycle->parent != LP_NONE) {
            loop.parent = base + cycle->parent;
            loop.depth = loops->loops[loop.parent].depth + 1;
        }
        Shape shape = {&graph, &nest, cycle, lp_loop_home_in(chains, profile, loop.function)};
        find_home(&shape);
        count_iterations(&loop, &shape);
        add_costs(&loop, &shape, function, whole);
        name_library_function(&loop, &shape, profile, innermost);
        loops->loops[loops->count++] = loop;
    }
    lp_free(innermost);
    lp_loop_nest_free(&nest);
    lp_flow_graph_free(&graph);
}

LpLoops lp_find_loops(LpProfile *profile, const LpStepIndex *code)
{
    LpCost *inclusive = lp_allocate(profile->functions.count, sizeof *inclusive);
    LP_EACH (const LpArc, arc, &profile->arcs)
        lp_cost_add(&inclusive[arc->key.callee], arc->inclusive);

    LpLoops loops = {.of_step = lp_allocate(profile->instructions.count, sizeof(uint32_t))};
    for (uint32_t i = 0; i < profile->instructions.count; i++)
        loops.of_step[i] = LP_NONE;
    LpDebugChains chains = lp_debug_chains_new(&profile->texts);
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        if (code->of_function[i].count &&
            !lp_has_mixed_stamps(profile, lp_profile_function(profile, i)->key.object))
            add_function(&loops, profile, code, i, inclusive[i], &chains);
    }
    lp_debug_chains_free(&chains);
    lp_free(inclusive);
    return loops;
}

void lp_loops_free(LpLoops *loops)
{
    for (uint32_t i = 0; i < loops->count; i++)
        lp_table_clear(&loops->loops[i].shares);
    lp_free(loops->loops);
    lp_free(loops->of_step);
}
