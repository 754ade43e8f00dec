/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How often each instruction of the program ran in the present part of the run. The figures are
   estimated from samples, or exact with line detail. They divide a function's self cost, which is
   always exact, among its lines. */
#ifndef LP_LINE_SAMPLES_H
#define LP_LINE_SAMPLES_H

#include "collector/engine/export.h"

/* `address` is a link-time one in `object`. */
void lp_add_line_sample(LpRoutine *routine, struct LpObject *object, uintptr_t address,
                        uint64_t executions);

/* Has `ask` look up each instruction that ran often enough to be exported with its line, and that
   has not been asked about before. The answer is to be stored in `frame`, which never moves. */
void lp_locate_line_samples(void ask(struct LpObject *object, uintptr_t address, uint32_t *frame));

/* The self costs must have been exported. */
void lp_export_line_samples(LpExport *export);

/* Flags the exported sample of an instruction in the routine's own object, if there is one. */
void lp_export_growing_loop(LpExport *export, LpRoutine *routine, uintptr_t address);

/* The executions of one of the routine's instructions, and of all from `first` to `last`. */
uint64_t lp_sampled_executions(LpRoutine *routine, uintptr_t address);
uint64_t lp_sampled_between(const LpRoutine *routine, uintptr_t first, uintptr_t last);

void lp_line_samples_zero(void);

#endif
