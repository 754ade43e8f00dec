/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Line detail: adds a counter to each run of instructions in the program's blocks.
   collector/engine/blocks.h explains runs, and turns the counters into a profile. */
#ifndef LP_COUNTERS_H
#define LP_COUNTERS_H

#include "collector/engine/export.h"
#include "collector/engine/frames.h"
#include "tool/code/objects.h"

/* The state of one block while it is being instrumented. */
typedef struct LpBlockCounters LpBlockCounters;

/* The thread that is about to run the block must be the engine's running thread. Returns NULL for
   generated code once the limit on blocks is reached. */
LpBlockCounters *lp_counters_for(LpObject *object, const IRSB *block, Addr start, bool is_wrapper);
void lp_counters_note_instruction(LpBlockCounters *block, Addr address, UInt size);
void lp_counters_end_run(LpBlockCounters *block, IRSB *out, IRJumpKind kind, const IRExpr *target);
void lp_counters_note_stub(LpBlockCounters *block, UInt instructions);
void lp_counters_note_site(const LpBlockCounters *block, LpSite *site);
void lp_counters_count_jump(LpBlockCounters *block, IRSB *out, IRExpr *target);

/* The first 64 threads get counters of their own, and all later threads share one set. */
void lp_counters_add_thread(LpEngineThread *thread, uint32_t number);

/* Gives source lines to the blocks that have run. Call it before lp_counters_export. */
void lp_counters_locate(void);

/* The threads must have been exported to the profile already. */
void lp_counters_export(LpExport *export);
void lp_counters_zero(void);

/* Replaces the line samples with the exact counts. */
void lp_counters_fill_line_samples(void);

#endif
