/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/steps.h"

#include <string.h>

#include "command/arithmetic.h"
#include "command/detail/regions.h"
#include "common/base/sort.h"

/* Used to find the instructions that a line ran in PLT stubs: they are its cost in `instructions`,
   less the `executions` of its own code. `stub_calls` counts the line's calls that may have gone
   through a stub. */
typedef struct {
    struct {
        LpPlace place;
        uint32_t function;
    } key;
    uint64_t instructions, executions, stub_calls;
} Surplus;

static int compare_steps(const void *one, const void *other, void *unused)
{
    (void)unused;
    const LpStep *left = one, *right = other;
    return lp_rising(left->function, right->function) ?: lp_rising(left->address, right->address);
}

static int compare_addresses(const void *one, const void *other, void *unused)
{
    (void)unused;
    const LpStep *left = one, *right = other;
    return lp_rising(left->address, right->address) ?: lp_rising(left->function, right->function);
}

static int compare_jumps(const void *one, const void *other, void *unused)
{
    (void)unused;
    const LpJump *left = one, *right = other;
    return lp_rising(left->key.function, right->key.function)
               ?: lp_rising(left->key.from, right->key.from)
               ?: lp_rising(left->key.to, right->key.to);
}

static int compare_calls(const void *one, const void *other, void *unused)
{
    (void)unused;
    const LpCallSite *left = one, *right = other;
    return lp_rising(left->key.caller, right->key.caller)
               ?: lp_rising(left->key.address, right->key.address)
               ?: lp_rising(right->calls, left->calls)
               ?: lp_rising(left->key.callee, right->key.callee);
}

static int compare_shares(const void *one, const void *other, void *unused)
{
    (void)unused;
    const LpThreadShare *left = one, *right = other;
    return lp_rising(left->key.function, right->key.function)
               ?: lp_rising(left->key.address, right->key.address);
}

static void *sorted_copy(const LpTable *table, int compare(const void *, const void *, void *))
{
    void *copy = lp_allocate(table->count, table->record_size);
    if (table->count)
        memcpy(copy, table->records, (size_t)table->count * table->record_size);
    lp_sort(copy, table->count, table->record_size, compare, NULL);
    return copy;
}

/* An instruction's executions, less the repeats of a `rep` prefix. */
static uint64_t times_reached(const LpProfile *profile, const LpInstruction *instruction)
{
    uint64_t address = instruction->key.address;
    LpJump wanted = {.key = {address, address, instruction->key.function}};
    uint32_t index = lp_table_find(&profile->jumps, &wanted.key);
    uint64_t repeats =
        index == LP_NONE ? 0 : ((const LpJump *)lp_table_at(&profile->jumps, index))->count;
    return repeats < instruction->executions ? instruction->executions - repeats : 1;
}

static uint32_t list_steps(LpStepIndex *code, const LpProfile *profile)
{
    uint32_t count = 0;
    LP_EACH (const LpInstruction, instruction, &profile->instructions)
        if (instruction->executions)
            code->steps[count++] = (LpStep){
                .address = instruction->key.address,
                .function = (uint32_t)instruction->key.function,
                .size = instruction->size,
                .place = instruction->place,
                .executions = instruction->executions,
                .reached = times_reached(profile, instruction),
                .instructions = instruction->executions,
            };
    lp_sort(code->steps, count, sizeof *code->steps, compare_steps, NULL);
    for (uint32_t i = count; i--;) {
        LpSteps *steps = &code->of_function[code->steps[i].function];
        *steps = (LpSteps){&code->steps[i], steps->count + 1};
    }
    return count;
}

static void attach_jumps(LpStepIndex *code, uint32_t count)
{
    for (const LpJump *jump = code->jumps; count--; jump++) {
        LpSteps steps = code->of_function[jump->key.function];
        LpStep *from = lp_step_at(steps, jump->key.from), *to = lp_step_at(steps, jump->key.to);
        if (!from)
            continue;
        if (!from->jump_count++)
            from->jumps = jump;
        if (to && to != from) {
            from->jumps_out += jump->count;
            to->jumps_in += jump->count;
        }
    }
}

static void attach_calls(LpStepIndex *code, uint32_t count)
{
    for (const LpCallSite *call = code->calls; count--; call++) {
        LpStep *step = lp_step_at(code->of_function[call->key.caller], call->key.address);
        if (step && !step->call_count++)
            step->calls = call;
    }
}

static void attach_shares(LpStepIndex *code, uint32_t count)
{
    for (const LpThreadShare *share = code->shares; count--; share++) {
        LpStep *step = lp_step_at(code->of_function[share->key.function], share->key.address);
        if (step && !step->share_count++)
            step->shares = share;
    }
}

/* A static function in a header is compiled once for each file that uses it. A new copy starts at
 * an instruction on the function's first line that no other instruction leads to. */
static void number_copies(LpSteps all, const LpProfile *profile)
{
    for (uint32_t i = 1; i < all.count; i++) {
        LpStep *step = &all.steps[i];
        const LpFunction *function = lp_profile_function(profile, step->function);
        bool is_entry = step->place.line == function->line &&
                        step->place.file == function->key.file && !step->jumps_in &&
                        step[-1].address + step[-1].size != step->address;
        step->copy = step[-1].copy + is_entry;
    }
}

static uint64_t calls_leaving_object(const LpProfile *profile, const LpStep *step)
{
    uint64_t calls = 0;
    for (uint32_t i = 0; i < step->call_count; i++) {
        const LpFunction *callee = lp_profile_function(profile, step->calls[i].key.callee);
        if (callee->kind == LP_LIBRARY ||
            callee->key.object != lp_profile_function(profile, step->function)->key.object)
            calls += step->calls[i].calls;
    }
    return calls;
}

/* With line detail, the profile says which line ran a stub, but not which call. So the stubs'
   instructions are shared among the line's calls. */
static void add_stubs_by_line(LpSteps all, const LpProfile *profile, const uint32_t *holders)
{
    LpTable lines = LP_TABLE_OF(Surplus);
    LP_EACH (const LpPosition, position, &profile->positions) {
        Surplus wanted = {.key = {position->key.place, holders[position->key.function]}};
        Surplus *line = lp_table_get(&lines, &wanted.key);
        line->instructions += position->self.of[LP_INSTRUCTIONS];
    }
    for (const LpStep *step = all.steps; step < all.steps + all.count; step++) {
        Surplus wanted = {.key = {step->place, step->function}};
        Surplus *line = lp_table_get(&lines, &wanted.key);
        line->executions += step->executions;
        line->stub_calls += calls_leaving_object(profile, step);
    }
    for (LpStep *step = all.steps; step < all.steps + all.count; step++) {
        uint64_t calls = calls_leaving_object(profile, step);
        Surplus wanted = {.key = {step->place, step->function}};
        Surplus *line = lp_table_get(&lines, &wanted.key);
        if (!calls || line->instructions <= line->executions)
            continue;
        uint64_t share =
            lp_scaled_down(line->instructions - line->executions, calls, line->stub_calls);
        step->instructions += share;
        line->executions += share;
        line->stub_calls -= calls;
    }
    lp_table_clear(&lines);
}

static void add_stubs_by_address(LpStepIndex *code, const LpProfile *profile,
                                 const uint32_t *holders)
{
    LP_EACH (const LpPosition, position, &profile->positions) {
        LpStep *step =
            lp_step_at(code->of_function[holders[position->key.function]], position->key.address);
        if (step && position->self.of[LP_INSTRUCTIONS] > step->instructions)
            step->instructions = position->self.of[LP_INSTRUCTIONS];
    }
}

LpStepIndex lp_index_steps(const LpProfile *profile)
{
    LpStepIndex code = {
        .of_function = lp_allocate(profile->functions.count, sizeof *code.of_function),
        .steps = lp_allocate(profile->instructions.count, sizeof *code.steps),
        .jumps = sorted_copy(&profile->jumps, compare_jumps),
        .calls = sorted_copy(&profile->call_sites, compare_calls),
        .shares = sorted_copy(&profile->thread_shares, compare_shares),
    };
    LpSteps all = {code.steps, list_steps(&code, profile)};
    attach_jumps(&code, profile->jumps.count);
    number_copies(all, profile);
    attach_calls(&code, profile->call_sites.count);
    attach_shares(&code, profile->thread_shares.count);
    uint32_t *holders = lp_code_holders(profile);
    if (profile->detail == LP_DETAIL_INSTRUCTION)
        add_stubs_by_address(&code, profile, holders);
    else
        add_stubs_by_line(all, profile, holders);
    lp_free(holders);
    return code;
}

void lp_step_index_free(LpStepIndex *code)
{
    lp_free(code->of_function);
    lp_free(code->steps);
    lp_free(code->jumps);
    lp_free(code->calls);
    lp_free(code->shares);
}

static uint32_t count_below(LpSteps steps, uint64_t address)
{
    return address ? lp_count_up_to(steps.steps, steps.count, sizeof(LpStep), address - 1) : 0;
}

LpSteps lp_steps_between(LpSteps steps, uint64_t start, uint64_t end)
{
    uint32_t first = count_below(steps, start);
    return (LpSteps){steps.steps + first, (uint32_t)lp_excess(count_below(steps, end), first)};
}

LpStep *lp_step_at(LpSteps steps, uint64_t address)
{
    uint32_t above = lp_count_up_to(steps.steps, steps.count, sizeof *steps.steps, address);
    return above && steps.steps[above - 1].address == address ? &steps.steps[above - 1] : NULL;
}

LpSteps lp_steps_of_object(const LpProfile *profile, const LpStepIndex *code, LpText object)
{
    LpSteps all = {lp_allocate(profile->instructions.count, sizeof(LpStep)), 0};
    for (uint32_t function = 0; function < profile->functions.count; function++) {
        if (lp_profile_function(profile, function)->key.object != object)
            continue;
        for (uint32_t i = 0; i < code->of_function[function].count; i++)
            all.steps[all.count++] = code->of_function[function].steps[i];
    }
    lp_sort(all.steps, all.count, sizeof *all.steps, compare_addresses, NULL);
    return all;
}

LpText *lp_objects_with_code(const LpProfile *profile, const LpStepIndex *code)
{
    LpText *objects = lp_allocate(profile->functions.count + 1, sizeof *objects);
    bool *listed = lp_allocate(profile->texts.strings.count, sizeof *listed);
    uint32_t count = 0;
    listed[LP_UNKNOWN] = true;
    for (uint32_t function = 0; function < profile->functions.count; function++) {
        LpText object = lp_profile_function(profile, function)->key.object;
        bool is_valgrinds =
            lp_starts_with(lp_basename(lp_profile_text(profile, object)), "vgpreload_");
        if (code->of_function[function].count && !listed[object] && !is_valgrinds) {
            listed[object] = true;
            objects[count++] = object;
        }
    }
    lp_free(listed);
    return objects;
}
