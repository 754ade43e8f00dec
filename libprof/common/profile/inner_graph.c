/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/profile/inner_graph.h"

uint32_t lp_called_namesake(const LpProfile *profile, LpText object, LpText name)
{
    /* A report may have widened the table's key, to cover the kind and the padding after it. */
    LpFunction wanted;
    __builtin_memset(&wanted, 0, sizeof wanted);
    wanted.key.object = object;
    wanted.key.name = name;
    wanted.kind = LP_LIBRARY;
    uint32_t index = lp_table_find(&profile->functions, &wanted);
    return index != LP_NONE && !lp_profile_function(profile, index)->is_inner ? index : LP_NONE;
}

uint64_t *lp_inclusive_of_inner_calls(const LpProfile *profile)
{
    uint64_t *inclusive = lp_allocate(profile->inner_calls.count, sizeof *inclusive);
    for (uint32_t i = profile->inner_calls.count; i--;) {
        const LpInnerCall *call = lp_inner_call(profile, i);
        inclusive[i] += call->instructions;
        if (call->key.parent != LP_NONE)
            inclusive[call->key.parent] += inclusive[i];
    }
    return inclusive;
}
