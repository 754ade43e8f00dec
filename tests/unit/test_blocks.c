/* A block's counters, against running the block one instruction at a time. */
#include "collector/engine/blocks.h"
#include "fake_guest.h" /* only to satisfy the linker */
#include "property.h"

enum { MOST = 24, ADDRESS = 0x1000, TARGETS = 0x2000, FIRST_COUNTER = 3, LINES = 4 };

typedef struct {
    LpBlock block;
    LpBlockInstruction instructions[MOST];
    LpBlockRun runs[MOST];
    uint64_t addresses[MOST], counters[FIRST_COUNTER + MOST];
    uint64_t executions[MOST], jumps[MOST], line_costs[LINES];
} Trial;

static void make_block(Trial *trial, LpRoutine *routine)
{
    LpBlock *block = &trial->block;
    *block = (LpBlock){.routine = routine,
                       .charged_to = routine,
                       .address = ADDRESS,
                       .first_counter = FIRST_COUNTER,
                       .instruction_count = (uint16_t)(1 + random_below(MOST)),
                       .stub_instructions = random_below(3),
                       .instructions = trial->instructions,
                       .runs = trial->runs};
    uint64_t address = ADDRESS;
    for (uint32_t i = 0; i < block->instruction_count; i++) {
        trial->instructions[i] =
            (LpBlockInstruction){{.line = random_below(LINES)}, 1 + random_below(15)};
        trial->addresses[i] = address;
        address += trial->instructions[i].size;
        if (i + 1 == block->instruction_count || !random_below(4))
            trial->runs[block->run_count++] = (LpBlockRun){i + 1, random_below(2), TARGETS + i};
    }
}

static void run_block(Trial *trial)
{
    uint32_t exit = random_below(trial->block.run_count),
             last = trial->runs[exit].instruction_count - 1;
    for (uint32_t run = 0; run <= exit; run++)
        trial->counters[FIRST_COUNTER + run]++;
    for (uint32_t i = 0; i <= last; i++) {
        trial->executions[i]++;
        trial->line_costs[trial->instructions[i].place.line]++;
    }
    trial->jumps[last] += trial->runs[exit].is_jump;
    if (exit + 1 == trial->block.run_count)
        trial->line_costs[trial->instructions[last].place.line] += trial->block.stub_instructions;
}

/* Gives 0 if there is no such record. One that is there must not say 0. */
#define FIGURE(table, Type, member, ...)                                                           \
    ({                                                                                             \
        uint32_t index = lp_table_find(table, &(Type){.key = {__VA_ARGS__}});                      \
        uint64_t figure = index == LP_NONE ? 0 : ((Type *)lp_table_at(table, index))->member;      \
        REQUIRE(figure || index == LP_NONE);                                                       \
        figure;                                                                                    \
    })

static void counters_tell_what_ran(void)
{
    LpTexts texts;
    lp_texts_init(&texts);
    LpRoutine routine = {0};
    Trial trial = {0};
    make_block(&trial, &routine);
    for (uint32_t rounds = random_below(20); rounds; rounds--)
        run_block(&trial);

    LpProfile profile;
    lp_profile_init(&profile);
    profile.detail = LP_DETAIL_LINE;
    LpExport export = lp_export_begin(&profile, &texts);
    lp_block_export(&export, &trial.block, trial.counters);
    lp_block_export_share(&export, &trial.block, trial.counters, 7);
    lp_export_end(&export);

    for (uint32_t i = 0; i < trial.block.instruction_count; i++) {
        uint64_t at = trial.addresses[i], ran = trial.executions[i];
        REQUIRE(FIGURE(&profile.instructions, LpInstruction, executions, at, 0) == ran);
        REQUIRE(FIGURE(&profile.thread_shares, LpThreadShare, executions, at, 0, 7) == ran);
        REQUIRE(FIGURE(&profile.jumps, LpJump, count, at, TARGETS + i, 0) == trial.jumps[i]);
    }
    for (uint32_t line = 0; line < LINES; line++)
        REQUIRE(FIGURE(&profile.positions, LpPosition, self.of[LP_INSTRUCTIONS], 0, 0,
                       {LP_UNKNOWN, line}) == trial.line_costs[line]);
    lp_profile_free(&profile);
    lp_texts_free(&texts);
}

int main(void)
{
    for_seeds(500, counters_tell_what_ran);
}
