/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/estimate/branches.h"

enum { HISTORY_BITS = 20 };

static uint32_t hash(uint32_t value)
{
    return value * 0x9e3779b1U >> (32 - LP_PREDICTOR_BITS);
}

static uint32_t index_with_history(const LpPredictor *predictor, uint32_t index)
{
    return index ^ hash(predictor->history % (1U << HISTORY_BITS));
}

static void train(int8_t *counter, bool yes)
{
    *counter = (int8_t)(*counter + (yes & (*counter < 1)) - (!yes & (*counter > -2)));
}

bool lp_mispredicts_branch(LpPredictor *predictor, uintptr_t address, bool taken)
{
    uint32_t index = hash((uint32_t)address);
    int8_t *by_address = &predictor->by_address[index], *trust = &predictor->trusts_history[index];
    int8_t *by_history = &predictor->by_history[index_with_history(predictor, index)];
    bool address_errs = (*by_address >= 0) != taken, history_errs = (*by_history >= 0) != taken;
    bool errs = *trust >= 0 ? history_errs : address_errs;
    if (address_errs != history_errs)
        train(trust, address_errs);
    train(by_address, taken);
    train(by_history, taken);
    predictor->history = predictor->history << 1 | taken;
    return errs;
}

bool lp_mispredicts_target(LpPredictor *predictor, uintptr_t address, uintptr_t target)
{
    uint32_t index = hash((uint32_t)address), *last = &predictor->last_target[index];
    uint32_t *by_history = &predictor->target_by_history[index_with_history(predictor, index)];
    int8_t *trust = &predictor->trusts_history[index];
    bool last_errs = *last != (uint32_t)target, history_errs = *by_history != (uint32_t)target;
    bool errs = *trust >= 0 ? history_errs : last_errs;
    if (last_errs != history_errs)
        train(trust, last_errs);
    *last = *by_history = (uint32_t)target;
    predictor->history = predictor->history << 2 ^ hash((uint32_t)target) % 16;
    return errs;
}
