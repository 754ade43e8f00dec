/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/growth/measures.h"

#include <math.h>

#include "command/input/sum.h"
#include "common/prices/prices.h"
#include "common/profile/frames.h"
#include "common/profile/own_line.h"

/* The calls from one place to one function, whatever the path. */
typedef struct {
    struct {
        uint64_t address;
        uint32_t caller, callee;
        LpPlace place;
    } key;
    LpSeries calls;
    const LpStep *step; /* the instruction that makes most of them; NULL without line detail */
    uint64_t step_calls;
} Call;

/* Translates the profile of one size into the sum's terms. */
typedef struct {
    LpMeasures *measures;
    const LpProfile *profile;
    unsigned size;
    uint32_t *functions, *contexts;
} Reading;

static LpText text_in_sum(const Reading *reading, LpText text)
{
    return lp_intern(&reading->measures->sum.texts, lp_profile_text(reading->profile, text));
}

static LpPlace place_in_sum(const Reading *reading, LpPlace place)
{
    return (LpPlace){text_in_sum(reading, place.file), place.line};
}

static void map_functions(Reading *reading)
{
    for (uint32_t i = 0; i < reading->profile->functions.count; i++) {
        const LpFunction *function = lp_profile_function(reading->profile, i);
        LpFunction same = {.key = {text_in_sum(reading, function->key.object),
                                   text_in_sum(reading, function->key.file),
                                   text_in_sum(reading, function->key.name)}};
        reading->functions[i] = lp_table_find(&reading->measures->sum.functions, &same.key);
        LP_ASSERT(reading->functions[i] != LP_NONE);
    }
}

/* The sum may have folded a context into an outer one of the same function. */
static uint32_t context_in_sum(const Reading *reading, const LpContext *context)
{
    const LpMeasures *measures = reading->measures;
    LpContext same = {.key = {context->key.parent, reading->functions[context->key.function],
                              place_in_sum(reading, context->key.place), context->key.address}};
    if (context->key.parent != LP_NONE)
        same.key.parent = reading->contexts[context->key.parent];
    uint32_t index = lp_table_find(&measures->sum.contexts, &same.key);
    if (index != LP_NONE)
        return index;
    index = same.key.parent;
    while (index != LP_NONE &&
           lp_summed_context(measures, index)->key.function != same.key.function)
        index = lp_summed_context(measures, index)->key.parent;
    LP_ASSERT(index != LP_NONE);
    return index;
}

static void read_contexts(Reading *reading)
{
    const LpProfile *profile = reading->profile;
    bool has_estimate = profile->metric == LP_METRIC_ESTIMATE;
    double instruction_ns = lp_prices.of[LP_PRICE_INSTRUCTION] / 1000.0;
    unsigned size = reading->size;
    for (uint32_t i = 0; i < profile->contexts.count; i++) {
        const LpContext *context = lp_table_at(&profile->contexts, i);
        reading->contexts[i] = context_in_sum(reading, context);
        LpMeasuredContext *measured = &reading->measures->contexts[reading->contexts[i]];
        double instructions = (double)context->self.of[LP_INSTRUCTIONS];
        measured->calls.at[size] += (double)context->calls;
        measured->self.instructions.at[size] += instructions;
        measured->self.code_ns.at[size] += has_estimate ? (double)context->self.of[LP_ESTIMATED_NS]
                                                        : instructions * instruction_ns;
    }
    LP_EACH (const LpNamedSyscall, calls, &profile->named_syscalls) {
        if (calls->key.context >= profile->contexts.count)
            continue;
        LpWorkDone *self = &reading->measures->contexts[reading->contexts[calls->key.context]].self;
        self->system_calls.at[size] += (double)calls->count;
        self->bytes.at[size] += (double)calls->bytes;
        self->kernel_ns.at[size] += (double)calls->estimated_ns;
        if (has_estimate)
            self->code_ns.at[size] = fmax(0, self->code_ns.at[size] - (double)calls->estimated_ns);
    }
}

static void read_size(LpMeasures *measures, LpTable *calls, unsigned size, const LpProfile *profile)
{
    Reading reading = {measures, profile, size,
                       lp_allocate(profile->functions.count, sizeof(uint32_t)),
                       lp_allocate(profile->contexts.count, sizeof(uint32_t))};
    map_functions(&reading);
    read_contexts(&reading);
    LP_EACH (const LpArc, arc, &profile->arcs) {
        Call wanted = {.key = {arc->key.address, reading.functions[arc->key.caller],
                               reading.functions[arc->key.callee],
                               place_in_sum(&reading, arc->key.place)}};
        ((Call *)lp_table_get(calls, &wanted.key))->calls.at[size] += (double)arc->calls;
    }
    lp_count_source_loops(&measures->loops, size, profile, reading.functions);
    lp_free(reading.functions);
    lp_free(reading.contexts);
}

/* A call has an address only if its place does not identify it. */
static void find_call_instructions(const LpMeasures *measures, LpTable *calls)
{
    LP_EACH (const LpCallSite, site, &measures->sum.call_sites) {
        LpSteps steps = measures->loops.code.of_function[site->key.caller];
        const LpStep *step = lp_step_at(steps, site->key.address);
        if (!step)
            continue;
        Call wanted = {.key = {step->address, site->key.caller, site->key.callee, step->place}};
        if (lp_table_find(calls, &wanted.key) == LP_NONE)
            wanted.key.address = 0;
        Call *call = lp_table_get(calls, &wanted.key);
        if (site->calls >= call->step_calls) {
            call->step = step;
            call->step_calls = site->calls;
        }
    }
}

static void sum_functions(LpMeasures *measures)
{
    for (uint32_t i = 0; i < measures->sum.contexts.count; i++) {
        const LpMeasuredContext *context = &measures->contexts[i];
        LpMeasuredFunction *function =
            &measures->functions[lp_summed_context(measures, i)->key.function];
        function->context_count++;
        lp_series_add(&function->calls, &context->calls);
        lp_series_add(&function->instructions, &context->self.instructions);
        lp_series_add(&measures->total_instructions, &context->self.instructions);
        lp_series_add(&measures->total_ns, &context->self.code_ns);
        lp_series_add(&measures->total_ns, &context->self.kernel_ns);
    }
    LP_EACH (const LpArc, arc, &measures->sum.arcs) {
        LpMeasuredFunction *function = &measures->functions[arc->key.caller];
        if (arc->key.caller == arc->key.callee && arc->calls > function->recursive_calls) {
            function->recursive_call = arc->key.place;
            function->recursive_calls = arc->calls;
        }
    }
}

static const Call *call_of(const LpMeasures *measures, const LpTable *calls, uint32_t index)
{
    const LpContext *context = lp_summed_context(measures, index);
    if (context->key.parent == LP_NONE)
        return NULL;
    Call wanted = {.key = {context->key.address,
                           lp_summed_context(measures, context->key.parent)->key.function,
                           context->key.function, context->key.place}};
    uint32_t found = lp_table_find(calls, &wanted.key);
    return found == LP_NONE ? NULL : lp_table_at(calls, found);
}

/* A context's calls include the recursive calls that were folded into it, but its arc's do not.
   Where several contexts share an arc, they share its calls in proportion to their own. */
static void count_outer_calls(LpMeasures *measures, const LpTable *calls)
{
    LpSeries *sharers = lp_allocate(calls->count, sizeof *sharers);
    for (uint32_t i = 0; i < measures->sum.contexts.count; i++) {
        const Call *call = call_of(measures, calls, i);
        if (call)
            lp_series_add(&sharers[call - (Call *)calls->records], &measures->contexts[i].calls);
    }
    for (uint32_t i = 0; i < measures->sum.contexts.count; i++) {
        const Call *call = call_of(measures, calls, i);
        LpMeasuredContext *context = &measures->contexts[i];
        context->outer_calls = context->calls;
        for (unsigned size = 0; call && size < measures->sizes.count; size++) {
            double all = sharers[call - (Call *)calls->records].at[size];
            if (call->calls.at[size] < all)
                context->outer_calls.at[size] *= call->calls.at[size] / all;
        }
    }
    lp_free(sharers);
}

static void find_site(LpMeasures *measures, const LpTable *calls, uint32_t index)
{
    const LpContext *context = lp_summed_context(measures, index);
    LpMeasuredContext *measured = &measures->contexts[index];
    const Call *call = call_of(measures, calls, index);
    const LpStep *step = call ? call->step : NULL;
    measured->loop = lp_source_loop_around(&measures->loops, step);
    measured->address = step ? step->address : context->key.address;
    measured->site.line = LP_NONE;
    uint32_t parent = context->key.parent;
    if (parent == LP_NONE || measures->lines.owners.contexts[parent] == LP_OWNER_NOBODY)
        return;

    uint32_t caller = lp_summed_context(measures, parent)->key.function;
    uint32_t frame =
        lp_frame_of_call(&measures->sum, caller, context->key.address, context->key.place);
    LpFoundLine site = lp_find_own_line(&measures->lines, caller, frame, context->key.place);
    bool is_inlined_users_code = site.is_users && frame != LP_NONE;
    if (measures->contexts[parent].entry == LP_NONE || is_inlined_users_code)
        measured->site = site;
}

/* A foreign function has a loop of the user's if a closure or a lambda was inlined into it. */
static bool has_users_loop(const LpMeasures *measures, uint32_t function)
{
    LpLoopRange range = measures->loops.of_function[function];
    for (uint32_t loop = range.first; loop < range.end; loop++)
        if (measures->loops.loops[loop].where.is_users &&
            measures->lines.owners.functions[function] != LP_OWNER_USER)
            return true;
    return false;
}

/* If the user's code calls a library only a fixed number of times, both ends of any cause lie in
   the library. Its functions are then judged one by one, as the user's are. */
static bool is_library_left_to_itself(const LpMeasures *measures, uint32_t index)
{
    const LpContext *context = lp_summed_context(measures, index);
    const LpFunction *function = lp_profile_function(&measures->sum, context->key.function);
    const LpOwner *owners = measures->lines.owners.contexts;
    if (owners[index] != LP_OWNER_LIBRARY || function->kind != LP_PROGRAM ||
        lp_is_system_function(&measures->sum, context->key.function))
        return false;
    if (owners[context->key.parent] == LP_OWNER_LIBRARY)
        return measures->contexts[context->key.parent].entry == LP_NONE;
    return lp_log_slope(&measures->sizes, &measures->contexts[index].outer_calls) < 0.1;
}

static uint32_t find_entry(const LpMeasures *measures, uint32_t index)
{
    const LpContext *context = lp_summed_context(measures, index);
    LpOwner owner = measures->lines.owners.contexts[index];
    if (owner == LP_OWNER_USER || owner == LP_OWNER_NOBODY ||
        has_users_loop(measures, context->key.function) ||
        is_library_left_to_itself(measures, index))
        return LP_NONE;
    uint32_t outer = measures->contexts[context->key.parent].entry;
    return outer == LP_NONE || measures->contexts[index].site.line != LP_NONE ? index : outer;
}

void lp_measure_sizes(LpMeasures *measures, const LpSizes *sizes, const LpProfile *profiles)
{
    *measures = (LpMeasures){.sizes = *sizes, .has_line_detail = true};
    LpProfile *sum = &measures->sum;
    lp_profile_init(sum);
    for (unsigned size = 0; size < sizes->count; size++) {
        lp_add_profile(sum, &profiles[size]);
        measures->has_line_detail &= profiles[size].detail != LP_DETAIL_FUNCTION;
    }
    /* A loop that only some of the profiles count would seem to jump. */
    if (!measures->has_line_detail)
        lp_table_clear(&sum->instructions);
    measures->loops = lp_find_source_loops(sum, &measures->lines);
    measures->contexts = lp_allocate(sum->contexts.count, sizeof *measures->contexts);
    measures->functions = lp_allocate(sum->functions.count, sizeof *measures->functions);

    LpTable calls = LP_TABLE_OF(Call);
    for (unsigned size = 0; size < sizes->count; size++)
        read_size(measures, &calls, size, &profiles[size]);
    find_call_instructions(measures, &calls);
    sum_functions(measures);
    count_outer_calls(measures, &calls);
    for (uint32_t i = 0; i < sum->contexts.count; i++) {
        find_site(measures, &calls, i);
        measures->contexts[i].entry = find_entry(measures, i);
    }
    lp_table_clear(&calls);
}

void lp_measures_free(LpMeasures *measures)
{
    lp_free(measures->contexts);
    lp_free(measures->functions);
    lp_source_loops_free(&measures->loops);
    lp_own_lines_free(&measures->lines);
    lp_profile_free(&measures->sum);
}

void lp_add_work_done(LpWorkDone *sum, const LpWorkDone *part)
{
    lp_series_add(&sum->instructions, &part->instructions);
    lp_series_add(&sum->code_ns, &part->code_ns);
    lp_series_add(&sum->system_calls, &part->system_calls);
    lp_series_add(&sum->bytes, &part->bytes);
    lp_series_add(&sum->kernel_ns, &part->kernel_ns);
}
