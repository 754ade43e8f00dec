/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A branch predictor. Each branch has a guess by its address alone, which learns quickly, and one
   by the recent outcomes of all branches, which learns patterns. It follows the better of them. */
#ifndef LP_BRANCHES_H
#define LP_BRANCHES_H

#include "common/base/host.h"

enum { LP_PREDICTOR_BITS = 16 };

/* Starts zeroed. A counter runs from -2 to 1, and says yes from 0. */
typedef struct {
    uint32_t history;
    int8_t by_address[1 << LP_PREDICTOR_BITS], by_history[1 << LP_PREDICTOR_BITS];
    int8_t trusts_history[1 << LP_PREDICTOR_BITS];
    uint32_t last_target[1 << LP_PREDICTOR_BITS], target_by_history[1 << LP_PREDICTOR_BITS];
} LpPredictor;

/* These learn the outcome, and return whether it was a surprise. The second is for a jump or a
   call through a pointer. */
bool lp_mispredicts_branch(LpPredictor *predictor, uintptr_t address, bool taken);
bool lp_mispredicts_target(LpPredictor *predictor, uintptr_t address, uintptr_t target);

#endif
