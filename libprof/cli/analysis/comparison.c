/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/analysis/comparison.h"

#include "names/forms.h"
#include "profile/labels.h"

static LpText stable_name(LpTexts *texts, const LpProfile *profile, uint32_t function)
{
    LpWriter name = {0};
    if (lp_label_kind(lp_profile_function(profile, function)) == LP_LABEL_REGION)
        lp_write(&name, lp_function_name(profile, function));
    else
        lp_write_stable_name(&name, lp_function_name(profile, function));
    lp_write_char(&name, '\0');
    LpText text = lp_intern(texts, name.bytes);
    lp_free(name.bytes);
    return text;
}

LpComparison lp_compare_profiles(const LpProfile *old, const LpProfile *new)
{
    LpComparison comparison = {.profiles = {old, new}};
    lp_texts_init(&comparison.texts);
    for (unsigned side = 0; side < LP_SIDES; side++) {
        const LpProfile *profile = comparison.profiles[side];
        comparison.names[side] = lp_allocate(profile->functions.count, sizeof(LpText));
        for (uint32_t i = 0; i < profile->functions.count; i++)
            comparison.names[side][i] = stable_name(&comparison.texts, profile, i);
    }
    return comparison;
}

void lp_comparison_free(LpComparison *comparison)
{
    lp_texts_free(&comparison->texts);
    lp_free(comparison->names[LP_OLD]);
    lp_free(comparison->names[LP_NEW]);
}
