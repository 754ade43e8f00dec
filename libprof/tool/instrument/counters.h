/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Line detail: counters for the blocks of program code. */
#ifndef LP_COUNTERS_H
#define LP_COUNTERS_H

#include "collector/engine/export.h"
#include "collector/engine/frames.h"
#include "tool/code/objects.h"

/* Follows one block through its instrumentation. */
typedef struct LpBlockCounters LpBlockCounters;

/* The thread that is about to run the block must be the running one. Returns NULL for generated
   code past the limit. */
LpBlockCounters *lp_counters_for(LpObject *object, const IRSB *block, Addr start, bool is_wrapper);
void lp_counters_note_instruction(LpBlockCounters *block, Addr address, UInt size);
void lp_counters_end_run(LpBlockCounters *block, IRSB *out, IRJumpKind kind, const IRExpr *target);
void lp_counters_note_stub(LpBlockCounters *block, UInt instructions);
void lp_counters_note_site(const LpBlockCounters *block, LpSite *site);
void lp_counters_count_jump(LpBlockCounters *block, IRSB *out, IRExpr *target);

/* The first threads get counters of their own, and any later ones share. */
void lp_counters_add_thread(LpEngineThread *thread, uint32_t number);

/* Gives lines to the blocks that have run. It must come before an export. */
void lp_counters_locate(void);

/* The profile's threads must be there already. */
void lp_counters_export(LpExport *export);
void lp_counters_zero(void);

/* Replaces the line samples with the exact counts. */
void lp_counters_fill_line_samples(void);

#endif
