/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Line detail: turns the counters of the program's blocks into counts of instructions and jumps.

   A block is a list of runs. A run is the instructions up to one of the block's exits, and has one
   counter. For example, if a block's first run ran 100 times and its second ran 70 times, then the
   exit between them was taken 30 times. */
#ifndef LP_BLOCKS_H
#define LP_BLOCKS_H

#include "collector/engine/export.h"

typedef struct {
    LpPlace place;
    uint32_t size;
} LpBlockInstruction;

typedef struct {
    uint32_t instruction_count; /* from the block's start to this run's end */
    bool is_jump;               /* the exit is a jump that stays in the function's frame */
    uintptr_t target;           /* the exit's target, as a link-time address */
} LpBlockRun;

typedef struct LpBlock {
    LpRoutine *routine;
    LpRoutine *charged_to; /* gets the self cost: the routine, or a region within it */
    struct LpObject *object;
    uintptr_t address; /* link-time */
    uint32_t first_counter;
    uint16_t instruction_count, run_count;
    /* The instructions of a PLT stub that follow the last run. They are charged to the last
       instruction. */
    uint32_t stub_instructions;
    LpBlockInstruction *instructions;
    LpBlockRun *runs;
} LpBlock;

/* Adds the block's positions, instructions and jumps to the profile. */
void lp_block_export(LpExport *export, const LpBlock *block, const uint64_t *counters);

/* Adds the exact counts of the block's instructions to the line samples. */
void lp_block_add_line_samples(const LpBlock *block, const uint64_t *counters);

/* Adds one thread's share of the instructions. */
void lp_block_export_share(LpExport *export, const LpBlock *block, const uint64_t *counters,
                           uint32_t thread);

/* Adds the indirect jump that ends the block, which went to `target` `count` times. */
void lp_block_export_jump(LpExport *export, const LpBlock *block, uintptr_t target, uint64_t count);

/* Adds instructions to a position. The address is kept only with --detail=instruction. */
void lp_export_position(LpExport *export, LpRoutine *routine, LpPlace place, uintptr_t address,
                        uint64_t instructions);

#endif
