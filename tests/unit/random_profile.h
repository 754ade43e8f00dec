/* A profile with something random in every member of every table. */
#ifndef LP_RANDOM_PROFILE_H
#define LP_RANDOM_PROFILE_H

#include "common/base/escape.h"
#include "common/profile/profile.h"
#include "property.h"

enum { FIGURE_BITS = 48 };

static inline uint64_t figure(void)
{
    return random_figure(FIGURE_BITS);
}

static inline uint32_t any_number(void)
{
    return (uint32_t)random_figure(32);
}

static inline LpText any_text(LpProfile *profile)
{
    char raw[RANDOM_TEXT_SIZE];
    if (random_below(2))
        return random_below(profile->texts.strings.count);
    return lp_intern_escaped(&profile->texts, random_text(raw));
}

static inline uint32_t any_function(const LpProfile *profile)
{
    return random_below(profile->functions.count);
}

static inline LpPlace any_place(LpProfile *profile)
{
    return (LpPlace){any_text(profile), any_number()};
}

static inline uint64_t position_address(const LpProfile *profile)
{
    return profile->detail == LP_DETAIL_INSTRUCTION ? random_figure(64) : 0;
}

static inline LpCost any_cost(const LpProfile *profile)
{
    LpCost cost = {{[LP_INSTRUCTIONS] = 1}};
    for (LpEvent event = 0; event < LP_EVENTS; event++)
        cost.of[event] += lp_profile_counts(profile, event) ? figure() : 0;
    return cost;
}

/* Zeroes the record's padding too, so that records compare as bytes. */
#define ADD(Type, name, table, ...)                                                                \
    Type name##_wanted = {.key = __VA_ARGS__};                                                     \
    __typeof__(Type) *name = lp_table_get(&profile->table, &name##_wanted.key)

static inline void add_function(LpProfile *profile)
{
    ADD(LpFunction, function, functions, {any_text(profile), any_text(profile), any_text(profile)});
    function->kind = (LpKind)random_below(LP_LOADER + 1);
    function->line = any_number();
    function->address = random_figure(64);
    function->kernel_ns = figure();
    function->longest = figure();
    function->bytes = figure();
    function->uncounted = figure();
}

/* Gives a context a chain of inner calls, which share some of its instructions. */
static inline void add_inner_calls(LpProfile *profile, const LpContext *context,
                                   uint64_t instructions)
{
    uint32_t parent = LP_NONE, index = lp_table_find(&profile->contexts, &context->key);
    for (uint32_t depth = random_below(4); depth; depth--) {
        ADD(LpInnerCall, call, inner_calls,
            {parent, index, context->key.function, any_text(profile), any_text(profile)});
        call->calls += random_figure(3);
        call->instructions += instructions / 4;
        parent = lp_table_find(&profile->inner_calls, &call->key);
    }
}

static inline void add_context(LpProfile *profile)
{
    uint32_t parent = random_below(profile->contexts.count + 1) - 1;
    uint32_t function = any_function(profile);
    LpCost cost = any_cost(profile);
    ADD(LpContext, context, contexts, {parent, function, any_place(profile)});
    context->calls += figure();
    lp_cost_add(&context->self, cost);
    LpPlace place = random_below(4) ? any_place(profile) : (LpPlace){0};
    lp_profile_add_self(profile, function, place, position_address(profile), cost);
    if (!place.line)
        add_inner_calls(profile, context, cost.of[LP_INSTRUCTIONS]);
}

static inline void add_calls(LpProfile *profile)
{
    ADD(LpArc, arc, arcs,
        {position_address(profile), any_function(profile), any_function(profile),
         any_place(profile)});
    arc->calls = random_figure(3);
    arc->inclusive = any_cost(profile);
    ADD(LpCallSite, site, call_sites,
        {random_figure(64), any_function(profile), any_function(profile)});
    site->calls = figure();
    site->inclusive = any_cost(profile);
    ADD(LpBucket, bucket, buckets, {any_function(profile), random_below(65)});
    bucket->calls = figure();
    ADD(LpNamedSyscall, named, named_syscalls,
        {random_below(profile->contexts.count), any_function(profile), any_text(profile),
         any_text(profile), any_text(profile), random_below(2)});
    uint64_t count = figure();
    named->count += count;
    ADD(LpSyscalls, total, syscalls, {named->key.function, named->key.error});
    total->count += count;
    if (!random_below(16)) {
        /* The first releases recorded system calls without their names. */
        ADD(LpSyscalls, unnamed, syscalls, {any_function(profile), any_text(profile)});
        unnamed->count += figure();
    }
    named->bytes = figure();
    named->estimated_ns = figure();
    ADD(LpFinding, finding, findings,
        {any_text(profile), random_below(profile->contexts.count), any_function(profile),
         any_text(profile)});
    *finding = (LpFinding){finding->key, figure(), figure(), figure(),
                           figure(),     figure(), figure(), figure()};
    ADD(LpLoading, loading, loadings,
        {any_text(profile), any_text(profile), any_text(profile), any_text(profile)});
    loading->use = random_below(LP_USE_YES + 1);
    loading->cost.of[LP_INSTRUCTIONS] = figure();
    loading->system_calls = figure();
    loading->estimated_ns = figure();
    ADD(LpWait, wait, waits,
        {random_below(LP_WAIT_KINDS), any_text(profile), any_function(profile),
         any_function(profile), any_place(profile)});
    wait->count = figure();
    wait->total_ns = figure();
    wait->longest_ns = figure();
}

static inline void add_process(LpProfile *profile)
{
    ADD(LpProcess, process, processes, {any_number(), any_number(), any_text(profile)});
    process->program = any_text(profile);
    process->ending = any_text(profile);
    process->elapsed_ns = figure();
    process->estimated_ns = figure();
    process->parent_pid = any_number();
    process->killed_children = random_below(3);
    process->job = random_figure(64);
    process->overhead_ns = figure();
    process->voluntary_switches = figure();
    process->involuntary_switches = figure();
    for (size_t kind = 0; kind < LP_MEMORY_KINDS; kind++)
        process->peak_bytes[kind] = figure();
    ADD(LpThread, thread, threads, {any_number(), any_number(), any_number()});
    thread->name = any_text(profile);
    thread->instructions = figure();
    thread->library_calls = figure();
    thread->running_ns = figure();
    thread->kernel_ns = figure();
    thread->lock_wait_ns = figure();
    ADD(LpBlocked, blocked, blocked,
        {random_below(profile->contexts.count), any_function(profile),
         random_below(profile->threads.count), random_below(LP_WAIT_KINDS), any_text(profile)});
    *blocked = (LpBlocked){blocked->key, figure(), figure(), figure()};
    lp_table_add(&profile->warnings, &(LpText){any_text(profile)});
    lp_table_add(&profile->stamps, &(LpStamp){{any_text(profile), any_text(profile)}});
}

/* Mostly runs of like instructions, some longer than one line of the file may be. */
static inline void add_code(LpProfile *profile)
{
    uint64_t address = random_figure(63), executions = figure();
    uint32_t function = any_function(profile), count = random_below(8) ? random_below(20) : 600;
    LpPlace place = any_place(profile);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t change = random_below(2 * count + 8);
        address += change == 0;
        executions += change == 1;
        place.line += change == 2;
        place.file = change == 3 ? any_text(profile) : place.file;
        function = change == 4 ? any_function(profile) : function;
        ADD(LpInstruction, instruction, instructions, {address, function});
        instruction->place = place;
        instruction->size = 1 + random_below(15);
        instruction->executions = executions;
        ADD(LpThreadShare, share, thread_shares,
            {address, function, random_below(profile->threads.count)});
        share->executions = executions / 2;
        address += instruction->size;
    }
    ADD(LpJump, jump, jumps, {random_figure(64), random_figure(64), any_function(profile)});
    jump->count = figure();
}

static inline void repeat(LpProfile *profile, uint32_t most, void add(LpProfile *profile))
{
    for (uint32_t count = 1 + random_below(most); count; count--)
        add(profile);
}

static inline void make_random_profile(LpProfile *profile)
{
    lp_profile_init(profile);
    profile->metric = (LpMetric)random_below(LP_METRICS);
    if (profile->metric == LP_METRIC_ESTIMATE) {
        profile->branch_sim = random_below(2);
        profile->prices = lp_intern(&profile->texts, "instruction=0.1 open=900");
    }
    profile->detail = (LpDetail)random_below(3);
    profile->call_stats = random_below(2);
    profile->foreign = !random_below(8);
    profile->exec_unprofiled = random_below(2);
    repeat(profile, 30, add_function);
    repeat(profile, 40, add_context);
    repeat(profile, 20, add_calls);
    repeat(profile, 4, add_process);
    repeat(profile, 4, add_code);
}

#endif
