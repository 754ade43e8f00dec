/* SPDX-License-Identifier: GPL-2.0-or-later */
/* For --metric=estimate: instruments a block so that it reports its memory accesses and its
   branches to the models. */
#ifndef LP_SIMULATION_H
#define LP_SIMULATION_H

#include "collector/estimate/memory.h"
#include "tool/support/valgrind_api.h"

/* The state of one block while it is being instrumented. */
typedef struct LpSimulation LpSimulation;

void lp_simulation_start(LpPay *pay);

/* Returns NULL unless the simulation has been started. */
LpSimulation *lp_simulation_for(const IRSB *in, IRSB *out, Int sp_offset);

/* Call these before the statement, or the block's end, is added to the output, and before any probe
   there. */
void lp_simulate_statement(LpSimulation *block, Int index);
void lp_simulate_end(LpSimulation *block);

#endif
