/* Random runs of a program: the engine's profile against the books of a model. */
#include <sys/wait.h>
#include <unistd.h>

#include "collector/engine/export.h"
#include "collector/engine/memo.h"
#include "random_run.h"

enum { STEPS = 1500, NO_LIMIT = 1000000 };

static void set_up(uint32_t max_contexts)
{
    guest_init();
    lp_tree_init(&guest.texts, random_below(LP_METRICS), max_contexts);
    lp_calls_init(&guest.routines[LOADER], true);
}

static void run_process(unsigned steps)
{
    start_process();
    while (steps--)
        take_step();
    end_process();
}

static void export_to(LpProfile *profile)
{
    lp_stacks_settle();
    LpExport export = lp_export_begin(profile, &guest.texts);
    lp_export_self_costs(&export);
    lp_export_arcs(&export);
    lp_export_contexts(&export);
    lp_export_end(&export);
}

static bool is_within(LpCost cost, LpCost limit)
{
    return cost.of[LP_NS] <= limit.of[LP_NS] &&
           cost.of[LP_INSTRUCTIONS] <= limit.of[LP_INSTRUCTIONS] &&
           cost.of[LP_LIBRARY_CALLS] <= limit.of[LP_LIBRARY_CALLS];
}

static bool is_same(LpCost left, LpCost right)
{
    return lp_cost_is_zero(lp_cost_minus(left, right));
}

static Function function_of(const LpProfile *profile, uint32_t index)
{
    return function_named(lp_profile_text(profile, lp_profile_function(profile, index)->key.name));
}

static Books books_of(const LpProfile *profile)
{
    Books books = {0};
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        LpCost self = lp_profile_function(profile, i)->self;
        if (!lp_cost_is_zero(self))
            lp_cost_add(&books.self[function_of(profile, i)], self);
    }
    LP_EACH (const LpArc, arc, &profile->arcs) {
        Function caller = function_of(profile, arc->key.caller);
        Function callee = function_of(profile, arc->key.callee);
        books.calls[caller][callee] += arc->calls;
        lp_cost_add(&books.inclusive[caller][callee], arc->inclusive);
    }
    return books;
}

/* Contexts and arcs are two accounts of the same calls and costs. */
static void require_consistent(const LpProfile *profile)
{
    Books books = books_of(profile);
    LpCost total = lp_profile_total(profile), self[FUNCTIONS + 1] = {0}, sum = {0};
    uint64_t calls[FUNCTIONS + 1] = {0};
    uint32_t index = 0;
    LP_EACH (const LpContext, context, &profile->contexts) {
        REQUIRE(context->key.parent == LP_NONE || context->key.parent < index);
        index++;
        Function function = function_of(profile, context->key.function);
        calls[function] += context->calls;
        lp_cost_add(&self[function], context->self);
        lp_cost_add(&sum, context->self);
    }
    REQUIRE(is_same(sum, total));

    for (Function callee = 0; callee < FUNCTIONS; callee++) {
        LpCost inclusive = {0};
        uint64_t arc_calls = 0;
        for (Function caller = 0; caller < FUNCTIONS; caller++) {
            lp_cost_add(&inclusive, books.inclusive[caller][callee]);
            arc_calls += books.calls[caller][callee];
        }
        REQUIRE(is_within(inclusive, total));
        REQUIRE(calls[callee] == arc_calls && is_same(self[callee], books.self[callee]));
    }
}

static void require_as_modelled(const LpProfile *profile)
{
    require_consistent(profile);
    REQUIRE(is_same(lp_profile_total(profile), model.total));
    Books books = books_of(profile);
    for (Function caller = 0; caller < FUNCTIONS; caller++) {
        REQUIRE(is_same(books.self[caller], model.books.self[caller]));
        for (Function callee = 0; callee < FUNCTIONS; callee++) {
            REQUIRE(books.calls[caller][callee] == model.books.calls[caller][callee]);
            REQUIRE(
                is_same(books.inclusive[caller][callee], model.books.inclusive[caller][callee]));
        }
    }
}

static void require_engine_as_modelled(void)
{
    LpProfile profile;
    lp_profile_init(&profile);
    export_to(&profile);
    require_as_modelled(&profile);
    lp_profile_free(&profile);
}

static void profile_matches_model(void)
{
    set_up(NO_LIMIT);
    run_process(STEPS);
    require_engine_as_modelled();
    REQUIRE(!lp_tree_is_cut());
}

static void looking_at_a_run_does_not_change_it(void)
{
    set_up(NO_LIMIT);
    start_process();
    for (unsigned step = 0; step < STEPS / 3; step++) {
        take_step();
        if (!random_below(100))
            require_engine_as_modelled();
    }
    end_process();
    require_engine_as_modelled();
}

static void context_limit_keeps_counts_and_arcs(void)
{
    set_up(random_below(20));
    run_process(STEPS);
    require_engine_as_modelled();
    REQUIRE(lp_tree_is_cut());
    lp_export_zero();
    REQUIRE(!lp_tree_is_cut());
}

static void repeating_a_run_adds_no_nodes(void)
{
    set_up(random_below(2) ? NO_LIMIT : random_below(100));
    uint64_t state = property_state;
    run_process(STEPS / 5);
    uint32_t nodes = lp_tree.count;
    for (unsigned round = 0; round < 10; round++) {
        property_state = state;
        run_process(STEPS / 5);
        REQUIRE(lp_tree.count == nodes);
    }
    require_engine_as_modelled();
}

static void end_part(LpProfile *sum)
{
    LpProfile part;
    lp_profile_init(&part);
    export_to(&part);
    require_consistent(&part);
    lp_profile_free(&part);
    export_to(sum);
    lp_export_zero();
}

static void parts_add_up_to_the_whole(void)
{
    set_up(random_below(2) ? NO_LIMIT : random_below(100));
    LpProfile sum;
    lp_profile_init(&sum);
    start_process();
    for (unsigned step = 0; step < STEPS; step++) {
        take_step();
        if (!random_below(300))
            end_part(&sum);
    }
    end_process();
    end_part(&sum);
    require_as_modelled(&sum);
    lp_profile_free(&sum);
}

/* As when a runtime has moved a coroutine's stack while it was parked. */
static void a_coroutine_met_midway_keeps_one_stack(void)
{
    set_up(NO_LIMIT);
    start_process();
    LpSite longjmp_like = {.moves_stack = true};
    uintptr_t sp = STACK_AREA + THREADS * STACK_SIZE;
    lp_flow_jump(&longjmp_like, sp, middle_of(1));
    const LpStack *stack = lp_running.stack;
    REQUIRE(stack != lp_running.thread->home);
    for (unsigned returns = 0; returns < 50; returns++) {
        Function caller = any_program_function();
        sp += LP_WORD * (2 + random_below(200));
        lp_flow_return(&guest.sites[1][0], sp, middle_of(caller));
        REQUIRE(lp_running.stack == stack);
        REQUIRE(lp_running.top->node->routine == &guest.routines[caller]);
    }
}

static void a_dump_looks_only_at_what_ran(void)
{
    set_up(NO_LIMIT);
    run_process(STEPS);
    REQUIRE(lp_tree.awake_count == lp_tree.count);
    lp_export_zero();
    run_process(3);
    REQUIRE(lp_tree.awake_count > 0 && lp_tree.awake_count < lp_tree.count / 2);
}

static void a_stripped_call_keeps_its_node_in_a_large_tree(void)
{
    static LpSite fillers[LP_CONTEXTS_WITH_ALL_SITES];
    set_up(NO_LIMIT);
    start_process();
    LpSite early = {.object_path = lp_intern(&guest.texts, "stripped")}, late = early;
    uintptr_t target = entry_of(any_program_function());
    const LpNode *node = lp_node_for(&early, NULL, target);
    for (size_t i = 0; i < LP_LENGTH(fillers); i++)
        lp_tree_child(lp_tree.process, &fillers[i], node->routine);
    lp_memos_forget();
    REQUIRE(node->site == &early && lp_node_for(&early, NULL, target) == node);
    REQUIRE(lp_node_for(&late, NULL, target)->site == &lp_no_site);
}

static void (*property)(void);

/* The engine can be set up only once in a process. */
static void try_in_child(void)
{
    pid_t child = fork();
    REQUIRE(child >= 0);
    if (!child) {
        property();
        _exit(0);
    }
    int status;
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
}

static void for_seeds_apart(uint64_t count, void chosen(void))
{
    property = chosen;
    for_seeds(count, try_in_child);
}

int main(void)
{
    for_seeds_apart(40, profile_matches_model);
    for_seeds_apart(15, looking_at_a_run_does_not_change_it);
    for_seeds_apart(20, context_limit_keeps_counts_and_arcs);
    for_seeds_apart(15, repeating_a_run_adds_no_nodes);
    for_seeds_apart(20, parts_add_up_to_the_whole);
    for_seeds_apart(5, a_coroutine_met_midway_keeps_one_stack);
    for_seeds_apart(5, a_dump_looks_only_at_what_ran);
    for_seeds_apart(1, a_stripped_call_keeps_its_node_in_a_large_tree);
}
