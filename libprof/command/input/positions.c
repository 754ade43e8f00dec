/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/input/positions.h"

/* The first call through a lazily bound stub also runs two pushes and two jumps. */
enum { BINDING_INSTRUCTIONS = 4 };

typedef struct {
    LpCost cost;         /* the cost that has not yet been put at a position */
    uint64_t stub_calls; /* the function's calls to other objects, which go through stubs */
    uint64_t stub_size;  /* in instructions */
} Unplaced;

typedef struct {
    LpProfile *profile;
    LpPlacer *place_at;
    void *context;
    LpTable positions;
    Unplaced *unplaced; /* for each function */
} Mover;

static void put(Mover *mover, uint32_t function, uint64_t address, LpPlace place, LpCost cost)
{
    LpPosition wanted = {.key = {address, function, place}};
    if (!lp_cost_is_zero(cost))
        lp_cost_add(&((LpPosition *)lp_table_get(&mover->positions, &wanted.key))->self, cost);
}

static void put_at_first_line(Mover *mover, uint32_t index, uint64_t address, LpCost cost)
{
    const LpFunction *function = lp_profile_function(mover->profile, index);
    put(mover, index, address, (LpPlace){function->key.file, function->line}, cost);
}

/* Takes up to `wanted` instructions from `cost`, and puts them at the line of an address. */
static void move(Mover *mover, uint32_t function, uint64_t address, LpCost *cost, uint64_t wanted)
{
    uint64_t *left = &cost->of[LP_INSTRUCTIONS], taken = wanted < *left ? wanted : *left;
    if (!taken)
        return;
    *left -= taken;
    LpPlace place = mover->place_at(mover->context, function, address);
    if (!place.line)
        place.file = lp_profile_function(mover->profile, function)->key.file;
    put(mover, function, mover->profile->detail == LP_DETAIL_INSTRUCTION ? address : 0, place,
        (LpCost){.of[LP_INSTRUCTIONS] = taken});
}

static bool goes_through_stub(const LpProfile *profile, const LpCallSite *site)
{
    const LpFunction *callee = lp_profile_function(profile, site->key.callee);
    return callee->kind != LP_LOADER &&
           callee->key.object != lp_profile_function(profile, site->key.caller)->key.object;
}

/* Whatever a function executed besides its own code was in PLT stubs. Those instructions are
   charged to the lines that call the stubs. */
static void move_stubs(Mover *mover)
{
    const LpProfile *profile = mover->profile;
    LP_EACH (const LpCallSite, site, &profile->call_sites) {
        Unplaced *unplaced = &mover->unplaced[site->key.caller];
        if (goes_through_stub(profile, site))
            unplaced->stub_calls += site->calls;
        else if (lp_profile_function(profile, site->key.callee)->kind == LP_LOADER)
            move(mover, site->key.caller, site->key.address, &unplaced->cost,
                 site->calls * BINDING_INSTRUCTIONS);
    }
    LP_EACH (const LpCallSite, site, &profile->call_sites) {
        Unplaced *unplaced = &mover->unplaced[site->key.caller];
        if (!site->calls || !goes_through_stub(profile, site))
            continue;
        if (!unplaced->stub_size)
            unplaced->stub_size = unplaced->cost.of[LP_INSTRUCTIONS] / unplaced->stub_calls ?: 1;
        move(mover, site->key.caller, site->key.address, &unplaced->cost,
             site->calls * unplaced->stub_size);
    }
}

/* With line detail, a position has no address. The execution counts of the instructions show where
   its cost was spent. */
static void move_by_code(Mover *mover)
{
    LP_EACH (const LpInstruction, code, &mover->profile->instructions)
        if (!code->place.line)
            move(mover, (uint32_t)code->key.function, code->key.address,
                 &mover->unplaced[code->key.function].cost, code->executions);
    move_stubs(mover);
}

static void sort_out(Mover *mover, LpPosition position)
{
    uint32_t function = (uint32_t)position.key.function;
    uint64_t address = position.key.address;
    if (position.key.place.file != LP_UNKNOWN ||
        lp_profile_function(mover->profile, function)->key.file == LP_UNKNOWN) {
        put(mover, function, address, position.key.place, position.self);
    } else if (address) {
        move(mover, function, address, &position.self, UINT64_MAX);
        put_at_first_line(mover, function, address, position.self);
    } else {
        lp_cost_add(&mover->unplaced[function].cost, position.self);
    }
}

void lp_place_positions(LpProfile *profile, LpPlacer *place_at, void *context)
{
    Mover mover = {profile, place_at, context, LP_TABLE_OF(LpPosition),
                   lp_allocate(profile->functions.count, sizeof(Unplaced))};
    LP_EACH (const LpPosition, position, &profile->positions)
        sort_out(&mover, *position);
    move_by_code(&mover);
    for (uint32_t i = 0; i < profile->functions.count; i++)
        put_at_first_line(&mover, i, 0, mover.unplaced[i].cost);
    LP_EACH (LpInstruction, code, &profile->instructions)
        if (code->place.file == LP_UNKNOWN)
            code->place = place_at(context, (uint32_t)code->key.function, code->key.address);

    lp_table_clear(&profile->positions);
    profile->positions = mover.positions;
    lp_free(mover.unplaced);
}
