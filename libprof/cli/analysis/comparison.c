/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/analysis/comparison.h"
#include "profile/labels.h"

LpComparison lp_compare_profiles(const LpProfile *old, const LpProfile *new)
{
    LpComparison comparison = {.profiles = {old, new}};
    lp_texts_init(&comparison.texts);
    for (unsigned side = 0; side < LP_SIDES; side++) {
        const LpProfile *profile = comparison.profiles[side];
        comparison.names[side] = lp_allocate(profile->functions.count, sizeof(LpText));
        for (uint32_t i = 0; i < profile->functions.count; i++)
            comparison.names[side][i] = lp_intern(&comparison.texts, lp_function_name(profile, i));
    }
    return comparison;
}

void lp_comparison_free(LpComparison *comparison)
{
    lp_texts_free(&comparison->texts);
    lp_free(comparison->names[LP_OLD]);
    lp_free(comparison->names[LP_NEW]);
}
