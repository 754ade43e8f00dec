/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/analysis/comparison.h"

#include "cli/analysis/inlined_frames.h"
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

static bool knows_inlining(const LpProfile *profile)
{
    bool has_lines = profile->frames.count;
    LP_EACH (const LpObjectFile, object, &profile->objects)
        has_lines |= object->has_lines != 0;
    return has_lines;
}

LpComparison lp_compare_profiles(LpProfile *old, LpProfile *new)
{
    LpComparison comparison = {.profiles = {old, new}};
    lp_texts_init(&comparison.texts);
    for (unsigned side = 0; side < LP_SIDES; side++) {
        LpProfile *profile = comparison.profiles[side];
        /* A path with inlined frames would match none in a profile that could not record them. */
        if (!knows_inlining(comparison.profiles[!side]))
            lp_table_clear(&profile->locations);
        lp_add_inlined_functions(profile);
        comparison.names[side] = lp_allocate(profile->functions.count, sizeof(LpText));
        for (uint32_t i = 0; i < profile->functions.count; i++)
            comparison.names[side][i] = stable_name(&comparison.texts, profile, i);
    }
    return comparison;
}

void lp_present_comparison(LpComparison *comparison, LpFrames frames)
{
    for (unsigned side = 0; side < LP_SIDES; side++) {
        lp_table_clear(&comparison->routes);
        comparison->routes = lp_present_profile(comparison->profiles[side], frames, NULL);
    }
    comparison->is_presented = true;
}

void lp_comparison_free(LpComparison *comparison)
{
    lp_table_clear(&comparison->routes);
    lp_texts_free(&comparison->texts);
    lp_free(comparison->names[LP_OLD]);
    lp_free(comparison->names[LP_NEW]);
}
