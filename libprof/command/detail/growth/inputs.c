/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/growth/inputs.h"

#include "command/analysis/endings.h"
#include "command/analysis/lineup/lineup.h"
#include "command/command.h"
#include "command/detail/growth/notation.h"
#include "command/detail/growth/runs.h"
#include "command/input/load.h"
#include "common/profile/records.h"

#define CHANCE_FALL 0.01 /* A larger input may cost this much less by chance. */

/* A run that ended early would seem to grow more slowly than it does. */
static bool is_whole_run(const LpProfile *profile, const char *name)
{
    static const LpProfile no_run;
    const char *failure = lp_new_failure(&no_run, profile);
    LP_EACH (const LpProcess, process, &profile->processes)
        if (!process->parent_pid &&
            lp_equal(lp_profile_text(profile, process->ending), LP_UNFINISHED_ENDING))
            failure = LP_UNFINISHED_ENDING;
    if (failure)
        lp_error("%s is the profile of a run that failed (%s)", name, failure);
    else if (!profile->contexts.count)
        lp_error("growth needs call paths, and %s has none", name);
    return !failure && profile->contexts.count;
}

static bool load_size(LpProfile *profile, const LpGrowthInputs *inputs, unsigned index)
{
    if (inputs->runs_command)
        return lp_profile_size(profile, inputs->operands, inputs->sizes, index);
    if (!lp_load(profile, 1, &inputs->operands[index]))
        return false;
    if (is_whole_run(profile, inputs->operands[index]))
        return true;
    lp_profile_free(profile);
    return false;
}

static bool has_object(const LpProfile *profile, const char *path, const char *stamp)
{
    LP_EACH (const LpObjectFile, object, &profile->objects)
        if (lp_equal(lp_profile_text(profile, object->key.path), path) &&
            (!stamp || lp_equal(lp_profile_text(profile, object->key.stamp), stamp)))
            return true;
    return false;
}

/* Loops and calls are matched by their addresses, so all the runs must be of one build. */
static bool is_same_build(const LpProfile *first, const LpProfile *other, unsigned size)
{
    bool shares_object = !first->objects.count || !other->objects.count;
    LP_EACH (const LpObjectFile, object, &first->objects) {
        const char *path = lp_profile_text(first, object->key.path);
        if (!has_object(other, path, NULL))
            continue;
        if (!has_object(other, path, lp_profile_text(first, object->key.stamp)))
            return !lp_error("%s differs between run 1 and run %u; growth needs one build for all "
                             "sizes",
                             path, size + 1);
        shares_object |= !lp_is_packaged_library(path);
    }
    if (!shares_object)
        lp_error("run 1 and run %u are of different programs; growth needs one build for all sizes",
                 size + 1);
    return shares_object;
}

static double instructions_in(const LpProfile *profile)
{
    double instructions = 0;
    LP_EACH (const LpContext, context, &profile->contexts)
        instructions += (double)context->self.of[LP_INSTRUCTIONS];
    return instructions;
}

/* A shell sorts out-1600 before out-200. Profiles in such an order would show no growth, and so
   would pass the gate. */
static bool are_in_order(const LpProfile *profiles, const LpSizes *sizes, char **names)
{
    for (unsigned i = 1; i < sizes->count; i++) {
        if (lp_equal(names[i], names[i - 1]))
            return !lp_error("%s is given twice; growth needs a profile for each size", names[i]);
        if (instructions_in(&profiles[i]) < (1 - CHANCE_FALL) * instructions_in(&profiles[i - 1]))
            return !lp_error("%s, for size %s, has fewer instructions than %s, for size %s; give "
                             "the profiles in the order of --sizes",
                             names[i], lp_size_text(sizes->at[i]).text, names[i - 1],
                             lp_size_text(sizes->at[i - 1]).text);
    }
    return true;
}

static bool are_comparable(LpProfile *profiles, const LpGrowthInputs *inputs)
{
    LpProfile *pointers[LP_MOST_SIZES];
    for (unsigned i = 0; i < inputs->sizes->count; i++) {
        pointers[i] = &profiles[i];
        if (!is_same_build(&profiles[0], &profiles[i], i))
            return false;
    }
    return inputs->runs_command ||
           (lp_can_line_up(inputs->sizes->count, pointers, (const char *const *)inputs->operands) &&
            are_in_order(profiles, inputs->sizes, inputs->operands));
}

bool lp_measure_inputs(LpMeasures *measures, const LpGrowthInputs *inputs)
{
    LpProfile profiles[LP_MOST_SIZES];
    unsigned loaded = 0;
    while (loaded < inputs->sizes->count && load_size(&profiles[loaded], inputs, loaded))
        loaded++;
    bool is_usable = loaded == inputs->sizes->count && are_comparable(profiles, inputs);
    if (is_usable)
        lp_measure_sizes(measures, inputs->sizes, profiles);
    while (loaded--)
        lp_profile_free(&profiles[loaded]);
    return is_usable;
}
