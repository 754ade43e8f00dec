/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/regions.h"

uint32_t *lp_code_holders(const LpProfile *profile)
{
    uint32_t count = profile->functions.count, *holders = lp_allocate(count, sizeof *holders);
    for (uint32_t i = 0; i < count; i++)
        holders[i] = LP_NONE;
    LP_EACH (const LpInstruction, instruction, &profile->instructions)
        holders[instruction->key.function] = (uint32_t)instruction->key.function;

    /* Regions may nest, so this repeats until nothing changes. */
    for (bool changed = true; changed;) {
        changed = false;
        LP_EACH (const LpArc, arc, &profile->arcs) {
            const LpFunction *caller = lp_profile_function(profile, arc->key.caller);
            const LpFunction *callee = lp_profile_function(profile, arc->key.callee);
            if (holders[arc->key.callee] == LP_NONE && holders[arc->key.caller] != LP_NONE &&
                callee->kind == LP_PROGRAM && callee->key.object == caller->key.object) {
                holders[arc->key.callee] = holders[arc->key.caller];
                changed = true;
            }
        }
    }
    for (uint32_t i = 0; i < count; i++)
        holders[i] = holders[i] == LP_NONE ? i : holders[i];
    return holders;
}
