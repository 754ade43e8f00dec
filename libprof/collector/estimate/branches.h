/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A model of a branch predictor. Each branch has two predictions. One depends on the branch's
   address alone, and learns quickly. The other also depends on the recent outcomes of all branches,
   and learns patterns such as "taken every third time". The predictor follows whichever has been
   right more often of late. */
#ifndef LP_BRANCHES_H
#define LP_BRANCHES_H

#include "common/base/host.h"

enum { LP_PREDICTOR_BITS = 16 };

/* Start with all zeros. Each counter runs from -2 to 1, and predicts "yes" if it is 0 or 1. */
typedef struct {
    uint32_t history;
    int8_t by_address[1 << LP_PREDICTOR_BITS], by_history[1 << LP_PREDICTOR_BITS];
    int8_t trusts_history[1 << LP_PREDICTOR_BITS];
    uint32_t last_target[1 << LP_PREDICTOR_BITS], target_by_history[1 << LP_PREDICTOR_BITS];
} LpPredictor;

/* These functions learn an outcome, and return whether it was mispredicted. The second is for a
   jump or a call through a pointer. */
bool lp_mispredicts_branch(LpPredictor *predictor, uintptr_t address, bool taken);
bool lp_mispredicts_target(LpPredictor *predictor, uintptr_t address, uintptr_t target);

#endif
