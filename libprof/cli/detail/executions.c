#include "cli/detail/executions.h"

#include "cli/detail/figures.h"

uint64_t lp_times_reached(const LpProfile *profile, const LpInstruction *instruction)
{
    uint64_t address = instruction->key.address;
    LpJump wanted = {.key = {address, address, instruction->key.function}};
    uint32_t index = lp_table_find(&profile->jumps, &wanted.key);
    uint64_t repeats =
        index == LP_NONE ? 0 : ((const LpJump *)lp_table_at(&profile->jumps, index))->count;
    return repeats < instruction->executions ? instruction->executions - repeats : 1;
}

uint64_t lp_note_busiest(LpTable *busiest, LpPlace place, uint32_t function, uint64_t reached)
{
    LpBusiest wanted = {.key = {place, function}};
    LpBusiest *most = lp_table_get(busiest, &wanted.key);
    uint64_t more = lp_excess(reached, most->reached);
    most->reached += more;
    return more;
}
