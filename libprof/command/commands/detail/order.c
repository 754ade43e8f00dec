/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <fnmatch.h>
#include <stdio.h>

#include "command/arithmetic.h"
#include "command/binary/order_file.h"
#include "command/command.h"
#include "command/detail/layout.h"
#include "command/detail/load_detailed.h"
#include "command/detail/steps.h"
#include "command/input/paths.h"
#include "command/options.h"

enum { PAGE_SIZE = 4096, USUAL_ALIGNMENT = 16 };

/* A function that ran. Its index is that of its LpLayoutUnit. */
typedef struct {
    const LpCodeSymbol *key;
    uint64_t new_address;
} Placed;

typedef struct {
    uint64_t key;
} Page;

typedef struct {
    const LpProfile *profile;
    LpText object;
    LpBinary binary;
    LpSteps steps;
    LpTable functions;
} Plan;

static uint32_t unit_at(const Plan *plan, uint64_t address)
{
    const LpCodeSymbol *symbol = lp_binary_symbol(&plan->binary, address);
    return lp_table_find(&plan->functions, &symbol);
}

static LpLayoutUnit *measure_units(Plan *plan)
{
    LpLayoutUnit *units = lp_allocate(plan->binary.symbol_count, sizeof *units);
    for (const LpStep *step = plan->steps.steps; step < plan->steps.steps + plan->steps.count;
         step++) {
        const LpCodeSymbol *symbol = lp_binary_symbol(&plan->binary, step->address);
        if (!symbol || !lp_is_orderable(symbol->name) ||
            !lp_starts_with(lp_binary_section(&plan->binary, symbol->address).name, ".text"))
            continue;
        LpLayoutUnit *unit = &units[lp_table_add(&plan->functions, &symbol)];
        unit->size = symbol->size;
        unit->heat += step->executions;
    }
    return units;
}

static void add_call(LpTable *calls, const Plan *plan, uint64_t from, uint64_t to, uint64_t count)
{
    LpLayoutCall wanted = {.key = {unit_at(plan, from), unit_at(plan, to)}};
    if (wanted.key.caller != LP_NONE && wanted.key.callee != LP_NONE)
        ((LpLayoutCall *)lp_table_get(calls, &wanted.key))->calls += count;
}

/* A jump counts too when it leads to a function's cold part. */
static LpTable count_calls(const Plan *plan)
{
    LpTable calls = LP_TABLE_OF(LpLayoutCall);
    for (const LpStep *step = plan->steps.steps; step < plan->steps.steps + plan->steps.count;
         step++) {
        for (uint32_t i = 0; i < step->call_count; i++) {
            const LpFunction *callee =
                lp_profile_function(plan->profile, step->calls[i].key.callee);
            if (callee->key.object == plan->object)
                add_call(&calls, plan, step->address, callee->address, step->calls[i].calls);
        }
        for (uint32_t i = 0; i < step->jump_count; i++)
            add_call(&calls, plan, step->address, step->jumps[i].key.to, step->jumps[i].count);
    }
    return calls;
}

static uint32_t count_pages(const Plan *plan, bool reordered)
{
    LpTable pages = LP_TABLE_OF(Page);
    for (const LpStep *step = plan->steps.steps; step < plan->steps.steps + plan->steps.count;
         step++) {
        uint64_t address = step->address;
        uint32_t unit = reordered ? unit_at(plan, address) : LP_NONE;
        if (unit != LP_NONE) {
            const Placed *placed = lp_table_at(&plan->functions, unit);
            address += placed->new_address - placed->key->address;
        }
        lp_table_add(&pages, &(uint64_t){address / PAGE_SIZE});
        lp_table_add(&pages, &(uint64_t){(address + lp_excess(step->size, 1)) / PAGE_SIZE});
    }
    uint32_t count = pages.count;
    lp_table_clear(&pages);
    return count;
}

/* A linked program does not record how its input sections were aligned, so this guesses from the
   address. */
static uint64_t alignment_of(const LpCodeSymbol *symbol)
{
    return symbol->address % USUAL_ALIGNMENT ? 1 : USUAL_ALIGNMENT;
}

static void print_order(Plan *plan, const LpLayoutUnit *units, LpLinker linker)
{
    uint32_t count = plan->functions.count;
    LpTable calls = count_calls(plan);
    uint32_t *order = lp_layout(units, count, &calls);
    const LpCodeSymbol **symbols = lp_allocate(count, sizeof *symbols);
    uint64_t address = ((const Placed *)plan->functions.records)->key->address;
    address = lp_binary_section(&plan->binary, address).address;
    for (uint32_t i = 0; i < count; i++) {
        Placed *placed = lp_table_at(&plan->functions, order[i]);
        symbols[i] = placed->key;
        placed->new_address = address + -address % alignment_of(placed->key);
        address = placed->new_address + placed->key->size;
    }
    lp_print_order(linker, &plan->binary, symbols, count);
    fflush(stdout);
    lp_note("%s: %s functions ran; code pages touched: %s now, about %s after",
            lp_profile_text(plan->profile, plan->object), lp_grouped(count).text,
            lp_grouped(count_pages(plan, false)).text, lp_grouped(count_pages(plan, true)).text);
    lp_note("compile with -ffunction-sections, and link with %s", lp_linker_usage(linker));
    lp_free(symbols);
    lp_free(order);
    lp_table_clear(&calls);
}

static int order_object(const LpProfile *profile, const LpStepIndex *code, LpText object,
                        LpLinker linker)
{
    Plan plan = {profile, object, lp_binary_open(profile, object),
                 lp_steps_of_object(profile, code, object), LP_TABLE_OF(Placed)};
    LpLayoutUnit *units = measure_units(&plan);
    int status = plan.functions.count ? LP_EXIT_OK : LP_EXIT_ERROR;
    if (plan.binary.problem)
        lp_note("%s", plan.binary.problem);
    if (plan.functions.count)
        print_order(&plan, units, linker);
    else if (lp_file_is_usable(plan.binary.state))
        lp_error("%s is stripped: profile a build that has its symbols",
                 lp_profile_text(profile, object));
    lp_free(units);
    lp_table_clear(&plan.functions);
    lp_free(plan.steps.steps);
    lp_binary_close(&plan.binary);
    return status;
}

static bool is_a_program(const LpProfile *profile, LpText object)
{
    LP_EACH (const LpProcess, process, &profile->processes)
        if (lp_equal(lp_profile_text(profile, process->program),
                     lp_basename(lp_profile_text(profile, object))))
            return true;
    LP_EACH (const LpFunction, function, &profile->functions)
        if (function->key.object == object &&
            lp_equal(lp_profile_text(profile, function->key.name), "main"))
            return true;
    return false;
}

/* Returns LP_UNKNOWN, having listed the choices, unless exactly one object is meant. */
static LpText choose_object(const LpProfile *profile, const LpText *objects, const char *wanted)
{
    LpText chosen = LP_UNKNOWN;
    uint32_t matches = 0;
    for (const LpText *object = objects; *object; object++) {
        const char *path = lp_profile_text(profile, *object);
        if (wanted && lp_equal(path, wanted))
            return *object;
        if (wanted ? !fnmatch(wanted, lp_basename(path), 0) || lp_is_same_file(path, wanted)
                   : is_a_program(profile, *object)) {
            chosen = *object;
            matches++;
        }
    }
    if (matches == 1)
        return chosen;
    if (!*objects)
        lp_error("no program code ran in this profile");
    else if (wanted)
        lp_error("--object=%s must match exactly one of these:", wanted);
    else
        lp_error("name the object to order, with one of these:");
    for (const LpText *object = objects; *object; object++)
        fprintf(stderr, "  --object=%s\n", lp_profile_text(profile, *object));
    return LP_UNKNOWN;
}

static int order(LpArguments *arguments)
{
    LpLinker linker = LP_NO_LINKER;
    const char *wanted = NULL;
    const LpOption options[] = {
        {"linker", .help = "the linker that will read the order", .choice = &linker,
         .words = lp_linker_words},
        {"object", "NAME", "order this shared object, by path or glob, not the program",
         .text = &wanted},
        {0},
    };
    LpProfile profile;
    if (!lp_parse_options(arguments, options) ||
        !lp_load_detailed(&profile, arguments->operand_count, arguments->operands, "--detail=line"))
        return LP_EXIT_ERROR;

    LpStepIndex code = lp_index_steps(&profile);
    LpText *objects = lp_objects_with_code(&profile, &code);
    int status = LP_EXIT_ERROR;
    if (linker == LP_NO_LINKER) {
        lp_error("order needs to know the linker: --linker=lld, --linker=gold or --linker=bfd");
    } else {
        LpText object = choose_object(&profile, objects, wanted);
        if (object)
            status = order_object(&profile, &code, object, linker);
    }
    lp_free(objects);
    lp_step_index_free(&code);
    lp_profile_free(&profile);
    return status;
}

const LpCommand lp_command_order = {
    .name = "order",
    .purpose = "write a link order that puts hot callers beside their callees",
    .help = "Usage: libprof order --linker=lld|gold|bfd [OPTION]... [FILE]...\n"
            "Write a function order to standard output, from profiles made with --detail=line.\n"
            "Standard error gets the 4 KiB code pages touched now, and those expected after.\n"
            "Compile with -ffunction-sections, and link with the options below.\n"
            "\n"
            "  lld    -fuse-ld=lld -Wl,--symbol-ordering-file=ORDER\n"
            "  gold   -fuse-ld=gold -Wl,--section-ordering-file=ORDER\n"
            "  bfd    -fuse-ld=bfd -Wl,-T,ORDER\n",
    .run = order,
};
