/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/lineup/lineup.h"

#include "command/analysis/inlined_frames.h"
#include "command/command.h"
#include "common/names/forms.h"
#include "common/profile/estimates.h"
#include "common/profile/labels.h"

static bool have_one_metric(const LpMetric metrics[2], const char *const names[2])
{
    unsigned named_first = metrics[1] > metrics[0];
    if (metrics[0] != metrics[1])
        lp_error("unlike metrics: %s measures %s, and %s %s", names[named_first],
                 lp_metrics[metrics[named_first]].description, names[!named_first],
                 lp_metrics[metrics[!named_first]].description);
    return metrics[0] == metrics[1];
}

static bool measure_alike(const LpProfile *one, const LpProfile *other, const char *const names[2])
{
    if (!have_one_metric((LpMetric[]){one->metric, other->metric}, names))
        return false;
    const char *unlike = lp_unlike_estimates(one, other);
    if (one->foreign != other->foreign)
        lp_error("unlike metrics: %s was made by callgrind, and %s by libprof",
                 names[other->foreign], names[one->foreign]);
    else if (unlike)
        lp_error("cannot compare %s with %s: %s", names[0], names[1], unlike);
    return one->foreign == other->foreign && !unlike;
}

bool lp_can_line_up(unsigned count, LpProfile *const profiles[], const char *const names[])
{
    for (unsigned i = 1; i < count; i++)
        if (!measure_alike(profiles[0], profiles[i], (const char *[]){names[0], names[i]}))
            return false;
    return true;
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

static LpText *stable_names(LpTexts *texts, const LpProfile *profile)
{
    LpText *names = lp_allocate(profile->functions.count, sizeof *names);
    for (uint32_t i = 0; i < profile->functions.count; i++)
        names[i] = stable_name(texts, profile, i);
    return names;
}

static bool knows_inlining(const LpProfile *profile)
{
    bool has_lines = profile->frames.count;
    LP_EACH (const LpObjectFile, object, &profile->objects)
        has_lines |= object->has_lines != 0;
    return has_lines;
}

LpLineup lp_line_up(unsigned count, LpProfile *const profiles[], const uint32_t runs[])
{
    LpLineup lineup = {
        .count = count,
        .profiles = lp_allocate(count, sizeof(LpProfile *)),
        .runs = lp_allocate(count, sizeof(uint32_t)),
        .names = lp_allocate(count, sizeof(LpText *)),
        .routes = lp_allocate(count, sizeof(LpTable)),
    };
    lp_texts_init(&lineup.texts);
    bool all_know_inlining = true;
    for (unsigned i = 0; i < count; i++)
        all_know_inlining &= knows_inlining(profiles[i]);
    for (unsigned i = 0; i < count; i++) {
        /* A path with inlined frames would match none in a profile that could not record them. */
        if (!all_know_inlining)
            lp_table_clear(&profiles[i]->locations);
        lp_add_inlined_functions(profiles[i]);
        lineup.profiles[i] = profiles[i];
        lineup.runs[i] = runs ? runs[i] : 1;
        lineup.names[i] = stable_names(&lineup.texts, profiles[i]);
    }
    return lineup;
}

void lp_expand_lineup_frames(LpLineup *lineup, LpFrames frames)
{
    for (unsigned i = 0; i < lineup->count; i++)
        lineup->routes[i] = lp_expand_inlined_frames(lineup->profiles[i], frames, NULL);
    lineup->has_expanded_frames = true;
}

uint64_t lp_mean_of_runs(const LpLineup *lineup, unsigned profile, uint64_t sum)
{
    return lp_divide_rounded(sum, lineup->runs[profile]);
}

uint64_t lp_lineup_weight(const LpLineup *lineup, unsigned profile)
{
    /* This finds the least common multiple, which stays small where a product would overflow. */
    uint64_t multiple = 1;
    for (unsigned i = 0; i < lineup->count; i++) {
        uint64_t step = multiple;
        while (multiple % lineup->runs[i])
            multiple += step;
    }
    return multiple / lineup->runs[profile];
}

void lp_lineup_free(LpLineup *lineup)
{
    for (unsigned i = 0; i < lineup->count; i++) {
        lp_table_clear(&lineup->routes[i]);
        lp_free(lineup->names[i]);
    }
    lp_texts_free(&lineup->texts);
    lp_free(lineup->routes);
    lp_free(lineup->names);
    lp_free(lineup->runs);
    lp_free(lineup->profiles);
}
