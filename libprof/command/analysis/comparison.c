/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/comparison.h"

#include "command/analysis/inlined_frames.h"
#include "command/command.h"
#include "common/names/forms.h"
#include "common/profile/estimates.h"
#include "common/profile/labels.h"

static bool have_one_metric(const LpMetric metrics[2], const char *const names[2])
{
    unsigned first = metrics[1] > metrics[0]; /* in the message */
    if (metrics[0] != metrics[1])
        lp_error("unlike metrics: %s measures %s, and %s %s", names[first],
                 lp_metrics[metrics[first]].description, names[!first],
                 lp_metrics[metrics[!first]].description);
    return metrics[0] == metrics[1];
}

bool lp_can_compare(const LpProfile *old, const LpProfile *new, const char *const names[LP_SIDES])
{
    if (!have_one_metric((LpMetric[]){old->metric, new->metric}, names))
        return false;
    const char *unlike = lp_unlike_estimates(old, new);
    if (old->foreign != new->foreign)
        lp_error("unlike metrics: %s was made by callgrind, and %s by libprof", names[new->foreign],
                 names[old->foreign]);
    else if (unlike)
        lp_error("cannot compare %s with %s: %s", names[LP_OLD], names[LP_NEW], unlike);
    return old->foreign == new->foreign && !unlike;
}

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
    LpComparison comparison = {.profiles = {old, new}, .runs = {1, 1}};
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

void lp_take_means(const LpComparison *comparison, uint64_t figure[LP_SIDES])
{
    for (unsigned side = 0; side < LP_SIDES; side++)
        figure[side] = lp_divide_rounded(figure[side], comparison->runs[side]);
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
