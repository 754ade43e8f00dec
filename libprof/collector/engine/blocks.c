/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/engine/blocks.h"

#include "collector/engine/line_samples.h"

void lp_export_position(LpExport *export, LpRoutine *routine, LpPlace place, uintptr_t address,
                        uint64_t instructions)
{
    LpProfile *profile = export->profile;
    if (!place.line)
        place.file = routine->place.file;
    lp_profile_add_self(profile, lp_export_function(export, routine),
                        lp_export_place(export, place),
                        profile->detail == LP_DETAIL_INSTRUCTION ? address : 0,
                        (LpCost){.of[LP_INSTRUCTIONS] = instructions});
}

static uintptr_t address_of(const LpBlock *block, uint32_t instruction)
{
    uintptr_t address = block->address;
    while (instruction--)
        address += block->instructions[instruction].size;
    return address;
}

static void export_jump(LpExport *export, const LpBlock *block, uint32_t instruction,
                        uintptr_t target, uint64_t count)
{
    LpJump wanted = {.key = {address_of(block, instruction), target,
                             lp_export_function(export, block->routine)}};
    ((LpJump *)lp_table_get(&export->profile->jumps, &wanted.key))->count += count;
}

void lp_block_export_jump(LpExport *export, const LpBlock *block, uintptr_t target, uint64_t count)
{
    export_jump(export, block, block->instruction_count - 1U, target, count);
}

static void export_instruction(LpExport *export, const LpBlock *block, uint32_t index,
                               uintptr_t address, uint64_t executions)
{
    const LpBlockInstruction *instruction = &block->instructions[index];
    LpInstruction wanted = {.key = {address, lp_export_function(export, block->routine)}};
    LpInstruction *record = lp_table_get(&export->profile->instructions, &wanted.key);
    record->place = lp_export_place(export, instruction->place);
    record->size = instruction->size;
    record->executions += executions;
    lp_export_position(export, block->charged_to, instruction->place, address, executions);
}

void lp_block_export(LpExport *export, const LpBlock *block, const uint64_t *counters)
{
    const uint64_t *ran = counters + block->first_counter;
    uintptr_t address = block->address;
    uint32_t next = 0;
    for (uint32_t i = 0; i < block->run_count && ran[i]; i++) {
        const LpBlockRun *run = &block->runs[i];
        for (; next < run->instruction_count; address += block->instructions[next++].size)
            export_instruction(export, block, next, address, ran[i]);

        bool is_last = i + 1 == block->run_count;
        uint64_t taken = ran[i] - (is_last ? 0 : ran[i + 1]);
        if (run->is_jump && taken)
            export_jump(export, block, next - 1, run->target, taken);
        if (is_last && block->stub_instructions)
            lp_export_position(export, block->charged_to, block->instructions[next - 1].place,
                               address_of(block, next - 1), ran[i] * block->stub_instructions);
    }
}

void lp_block_add_line_samples(const LpBlock *block, const uint64_t *counters)
{
    const uint64_t *ran = counters + block->first_counter;
    uintptr_t address = block->address;
    uint32_t next = 0;
    for (uint32_t i = 0; i < block->run_count && ran[i]; i++)
        for (; next < block->runs[i].instruction_count; address += block->instructions[next++].size)
            lp_add_line_sample(block->charged_to, block->object, address, ran[i]);
}

void lp_block_export_share(LpExport *export, const LpBlock *block, const uint64_t *counters,
                           uint32_t thread)
{
    const uint64_t *ran = counters + block->first_counter;
    uintptr_t address = block->address;
    uint32_t next = 0;
    for (uint32_t i = 0; i < block->run_count && ran[i]; i++) {
        for (; next < block->runs[i].instruction_count;
             address += block->instructions[next++].size) {
            LpThreadShare wanted = {
                .key = {address, lp_export_function(export, block->routine), thread}};
            LpThreadShare *share = lp_table_get(&export->profile->thread_shares, &wanted.key);
            share->executions += ran[i];
        }
    }
}
