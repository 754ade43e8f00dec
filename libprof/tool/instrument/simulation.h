/* SPDX-License-Identifier: GPL-2.0-or-later */
/* --metric=estimate: shows the models a block's use of memory and its branches. */
#ifndef LP_SIMULATION_H
#define LP_SIMULATION_H

#include "collector/estimate/memory.h"
#include "tool/support/valgrind_api.h"

/* Follows one block through its instrumentation. */
typedef struct LpSimulation LpSimulation;

void lp_simulation_start(LpPay *pay);

/* Returns NULL unless the simulation has been started. */
LpSimulation *lp_simulation_for(const IRSB *in, IRSB *out, Int sp_offset);

/* These come before the statement or the block's end is added, and before any probe there. */
void lp_simulate_statement(LpSimulation *block, Int index);
void lp_simulate_end(LpSimulation *block);

#endif
