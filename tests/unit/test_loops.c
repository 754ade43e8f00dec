/* Finds the loops in runs of made-up machine code, whose true counts are known. */
#include "command/detail/loop_nest.h"
#include "command/detail/loops.h"
#include "property.h"

enum { START = 0x1000, SIZE = 4, MOST_LOOPS = 12, DEEPEST = 3, CALL_COST = 10 };

typedef struct {
    LpProfile profile;
    uint32_t function, callee;
    uint64_t previous; /* address; 0 outside the function */
    LpStepIndex code;
    LpLoops found;
} Run;

static void begin(Run *run)
{
    *run = (Run){0};
    lp_profile_init(&run->profile);
    run->profile.detail = LP_DETAIL_LINE;
    LpFunction function = {.key.name = lp_intern(&run->profile.texts, "work")};
    LpFunction callee = {.key.name = lp_intern(&run->profile.texts, "strlen")};
    run->function = lp_table_add(&run->profile.functions, &function.key);
    run->callee = lp_table_add(&run->profile.functions, &callee.key);
    lp_profile_function(&run->profile, run->function)->address = START;
    lp_profile_function(&run->profile, run->callee)->kind = LP_LIBRARY;
}

/* Records one execution of the instruction in a slot, as the tool would. */
static void execute(Run *run, uint32_t slot, uint32_t line)
{
    uint64_t address = START + SIZE * slot;
    LpInstruction wanted = {.key = {address, run->function}};
    LpInstruction *instruction = lp_table_get(&run->profile.instructions, &wanted.key);
    instruction->place.line = line;
    instruction->size = SIZE;
    instruction->executions++;
    lp_profile_add_self(&run->profile, run->function, instruction->place, 0,
                        (LpCost){{[LP_INSTRUCTIONS] = 1}});
    if (run->previous && run->previous + SIZE != address) {
        LpJump jump = {.key = {run->previous, address, run->function}};
        ((LpJump *)lp_table_get(&run->profile.jumps, &jump.key))->count++;
    }
    run->previous = address;
}

/* A library call, through a stub of one instruction. */
static void call(Run *run, uint32_t slot, uint32_t line)
{
    execute(run, slot, line);
    lp_profile_add_self(&run->profile, run->function, (LpPlace){.line = line}, 0,
                        (LpCost){{[LP_INSTRUCTIONS] = 1}});
    LpCallSite wanted = {.key = {run->previous, run->function, run->callee}};
    LpCallSite *site = lp_table_get(&run->profile.call_sites, &wanted.key);
    site->calls++;
    lp_cost_add(&site->inclusive,
                (LpCost){{[LP_INSTRUCTIONS] = CALL_COST, [LP_LIBRARY_CALLS] = 1}});
}

static void find(Run *run)
{
    run->code = lp_index_steps(&run->profile);
    run->found = lp_find_loops(&run->profile, &run->code);
}

static void end(Run *run)
{
    lp_loops_free(&run->found);
    lp_step_index_free(&run->code);
    lp_profile_free(&run->profile);
}

typedef enum { TEST_BELOW, TEST_ABOVE, TEST_AFTER, STYLES } Style;

/* Two slots, a call, its inner loops, and two slots. The line of its test is its number + 1. */
typedef struct {
    Style style;
    uint32_t parent, depth, first, last;
    uint64_t entries, iterations, calls, instructions;
} Loop;

static Loop made[MOST_LOOPS];
static uint32_t made_count;

/* Returns the next free slot. */
static uint32_t make_loops(uint32_t parent, uint32_t depth, uint32_t slot)
{
    for (uint32_t n = random_below(3); n && made_count < MOST_LOOPS && depth <= DEEPEST; n--) {
        uint32_t index = made_count++;
        made[index] = (Loop){.style = random_below(STYLES), parent, depth, slot};
        made[index].last = make_loops(index, depth + 1, slot + 3) + 1;
        slot = made[index].last + 1;
    }
    return slot;
}

static void run_loops(Run *run, uint32_t parent);

static void run_body(Run *run, uint32_t index)
{
    call(run, made[index].first + 2, 100 + index);
    run_loops(run, index);
    execute(run, made[index].last - 1, 200 + index);
    made[index].iterations++;
}

static void run_loop(Run *run, uint32_t index)
{
    Loop *loop = &made[index];
    uint32_t line = index + 1, least = loop->entries ? loop->style == TEST_AFTER : 2;
    loop->entries++;
    execute(run, loop->first, line);
    uint64_t instructions = lp_profile_total(&run->profile).of[LP_INSTRUCTIONS];
    if (loop->style != TEST_AFTER)
        execute(run, loop->style == TEST_BELOW ? loop->last : loop->first + 1, line);
    for (uint32_t trips = least + random_below(3); trips; trips--) {
        if (loop->style != TEST_ABOVE)
            execute(run, loop->first + 1, 100 + index);
        run_body(run, index);
        /* In Clang's OpenMP loops the jump back has another line than the test. */
        execute(run, loop->last, loop->style == TEST_ABOVE && index % 2 ? 300 : line);
        if (loop->style == TEST_ABOVE)
            execute(run, loop->first + 1, line);
    }
    loop->instructions += lp_profile_total(&run->profile).of[LP_INSTRUCTIONS] - instructions;
}

static void run_loops(Run *run, uint32_t parent)
{
    for (uint32_t i = 0; i < made_count; i++)
        if (made[i].parent == parent)
            run_loop(run, i);
}

static void nested_loops_are_exact(void)
{
    Run run;
    begin(&run);
    made_count = 0;
    uint32_t last = make_loops(LP_NONE, 1, 1);
    for (uint32_t calls = 1 + random_below(3); calls; calls--) {
        run.previous = 0;
        execute(&run, 0, 1000);
        run_loops(&run, LP_NONE);
        execute(&run, last, 1001);
    }
    for (uint32_t i = made_count; i--;) {
        made[i].calls += made[i].iterations;
        if (made[i].parent != LP_NONE)
            made[made[i].parent].calls += made[i].calls;
    }

    find(&run);
    REQUIRE(run.found.count == made_count);
    for (const LpLoop *loop = run.found.loops; loop < run.found.loops + made_count; loop++) {
        REQUIRE(loop->place.line - 1 < made_count);
        const Loop *truth = &made[loop->place.line - 1];
        REQUIRE(loop->entries == truth->entries && loop->iterations == truth->iterations);
        REQUIRE(loop->depth == truth->depth);
        REQUIRE(truth->parent ==
                (loop->depth == 1 ? LP_NONE : run.found.loops[loop->parent].place.line - 1));
        REQUIRE(loop->instructions == truth->instructions);
        REQUIRE(loop->inclusive.of[LP_INSTRUCTIONS] ==
                truth->instructions + CALL_COST * truth->calls);
        REQUIRE(loop->inclusive.of[LP_LIBRARY_CALLS] == truth->calls);
        REQUIRE(loop->library_function == run.callee);
        REQUIRE(loop->library_function_calls == truth->iterations);
    }
    end(&run);
}

enum { MOST_SLOTS = 14 };

static void close_transitively(const LpFlowGraph *graph, bool reaches[MOST_SLOTS][MOST_SLOTS])
{
    for (uint32_t i = 0; i < graph->edge_count; i++)
        reaches[graph->edges[i].from][graph->edges[i].to] = true;
    for (uint32_t via = 0; via < MOST_SLOTS; via++)
        for (uint32_t from = 0; from < MOST_SLOTS; from++)
            for (uint32_t to = 0; to < MOST_SLOTS; to++)
                reaches[from][to] |= reaches[from][via] && reaches[via][to];
}

static void outer_loops_are_the_cycles_of_any_walk(void)
{
    Run run;
    begin(&run);
    for (uint32_t steps = 1 + random_below(30), slot = 0; steps; steps--) {
        execute(&run, slot, slot + 1);
        slot = (slot + 1 + (random_below(3) ? 0 : random_below(MOST_SLOTS - 1))) % MOST_SLOTS;
    }
    find(&run);
    LpFlowGraph graph = lp_flow_graph(run.code.of_function[run.function], START);
    LpLoopNest nest = lp_loop_nest(&graph);
    bool reaches[MOST_SLOTS][MOST_SLOTS] = {{0}};
    close_transitively(&graph, reaches);
    for (uint32_t one = 0; one < graph.block_count; one++) {
        for (uint32_t other = 0; other < graph.block_count; other++) {
            bool together = false;
            for (const LpCycle *cycle = nest.cycles; cycle < nest.cycles + nest.count; cycle++)
                together |=
                    lp_cycle_holds(&nest, cycle, one) && lp_cycle_holds(&nest, cycle, other);
            REQUIRE(together == (reaches[one][other] && reaches[other][one]));
        }
    }
    for (const LpLoop *loop = run.found.loops; loop < run.found.loops + run.found.count; loop++)
        REQUIRE(loop->parent == LP_NONE
                    ? loop->entries == 1
                    : loop->instructions < run.found.loops[loop->parent].instructions);
    lp_loop_nest_free(&nest);
    lp_flow_graph_free(&graph);
    end(&run);
}

static void a_repeated_instruction_is_no_loop(void)
{
    Run run;
    begin(&run);
    static const uint32_t slots[] = {0, 1, 1, 1, 1, 2};
    for (size_t i = 0; i < LP_LENGTH(slots); i++)
        execute(&run, slots[i], 1);
    find(&run);
    const LpStep *step = &run.code.of_function[run.function].steps[1];
    REQUIRE(run.found.count == 0 && step->executions == 4 && step->reached == 1);
    end(&run);
}

static void a_caught_exception_is_no_entry(void)
{
    Run run;
    begin(&run);
    execute(&run, 0, 1);
    for (int i = 0; i < 6; i++) {
        call(&run, 1, 2);
        if (i % 3) {
            execute(&run, 2, 3);
        } else {
            run.previous = 0;
            execute(&run, 9, 9);
        }
        execute(&run, 3, 4);
    }
    execute(&run, 4, 5);
    find(&run);
    REQUIRE(run.found.count == 1);
    REQUIRE(run.found.loops->entries == 1 && run.found.loops->iterations == 6);
    end(&run);
}

static void a_long_path_needs_no_deep_stack(void)
{
    Run run;
    begin(&run);
    for (int trip = 0; trip < 2; trip++)
        for (uint32_t slot = 0; slot < 200000; slot += 2)
            execute(&run, slot, 1);
    find(&run);
    REQUIRE(run.found.count == 1 && run.found.loops->instructions == 200000);
    end(&run);
}

int main(void)
{
    for_seeds(300, nested_loops_are_exact);
    for_seeds(2000, outer_loops_are_the_cycles_of_any_walk);
    a_repeated_instruction_is_no_loop();
    a_caught_exception_is_no_entry();
    a_long_path_needs_no_deep_stack();
    return 0;
}
