/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Line detail: what the counters of the program's blocks stand for.

   A block is a list of runs. A run is the instructions up to one exit, and has one counter. An exit
   was taken as often as its run ran and the next did not. */
#ifndef LP_BLOCKS_H
#define LP_BLOCKS_H

#include "collector/engine/export.h"

typedef struct {
    LpPlace place;
    uint32_t size;
} LpBlockInstruction;

typedef struct {
    uint32_t instruction_count; /* of the block, up to this run's end */
    bool is_jump;               /* the exit is a jump that stays in the function's frame */
    uintptr_t target;           /* link-time */
} LpBlockRun;

typedef struct LpBlock {
    LpRoutine *routine;
    LpRoutine *charged_to; /* whose self cost it is: the routine, or a region of it */
    struct LpObject *object;
    uintptr_t address; /* link-time */
    uint32_t first_counter;
    uint16_t instruction_count, run_count;
    uint32_t stub_instructions; /* follow the last run, and belong to its last instruction */
    LpBlockInstruction *instructions;
    LpBlockRun *runs;
} LpBlock;

/* Adds positions, instructions and jumps. */
void lp_block_export(LpExport *export, const LpBlock *block, const uint64_t *counters);

/* Adds one thread's share of the instructions. */
void lp_block_export_share(LpExport *export, const LpBlock *block, const uint64_t *counters,
                           uint32_t thread);

/* Adds the jump that ends the block, whose target is known only as it runs. */
void lp_block_export_jump(LpExport *export, const LpBlock *block, uintptr_t target, uint64_t count);

/* Adds instructions to a position, with the address only if the profile's detail has one. */
void lp_export_position(LpExport *export, LpRoutine *routine, LpPlace place, uintptr_t address,
                        uint64_t instructions);

#endif
