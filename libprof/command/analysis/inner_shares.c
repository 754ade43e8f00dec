/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/inner_shares.h"

#include "common/base/format.h"
#include "common/base/sort.h"

/* With this many samples, a share is within 10 points of the truth 19 times in 20. */
enum { FEWEST_SAMPLES = 100 };

typedef struct {
    uint64_t samples, sampled_instructions, followed_instructions;
} Total;

static Total *sum_by_function(const LpProfile *profile)
{
    Total *totals = lp_allocate(profile->functions.count, sizeof *totals);
    LP_EACH (const LpInnerSample, sample, &profile->inner_samples) {
        totals[sample->key.function].samples += sample->samples;
        totals[sample->key.function].sampled_instructions += sample->instructions;
    }
    LP_EACH (const LpInnerCall, call, &profile->inner_calls)
        totals[call->key.function].followed_instructions += call->instructions;
    return totals;
}

static uint64_t instructions_of(const LpProfile *profile, uint32_t function)
{
    return lp_profile_function(profile, function)->self.of[LP_INSTRUCTIONS];
}

/* A sum of profiles may hold calls that were not followed. And a few instructions of a followed
   call, those in the stubs of lazy binding, belong to no inner function. */
static bool is_followed(const LpProfile *profile, const Total *totals, uint32_t function)
{
    uint64_t all = instructions_of(profile, function);
    return totals[function].followed_instructions >= all - all / 20;
}

static void add_exact_shares(LpTable *shares, const LpProfile *profile, const Total *totals)
{
    LP_EACH (const LpInnerCall, call, &profile->inner_calls) {
        if (!is_followed(profile, totals, call->key.function))
            continue;
        LpInnerShare wanted = {.key = {call->key.function, call->key.object, call->key.name}};
        LpInnerShare *share = lp_table_get(shares, &wanted.key);
        share->instructions += call->instructions;
        share->calls += call->calls;
    }
}

static void add_sampled_shares(LpTable *shares, const LpProfile *profile, const Total *totals)
{
    LP_EACH (const LpInnerSample, sample, &profile->inner_samples) {
        uint32_t function = sample->key.function;
        if (totals[function].samples < FEWEST_SAMPLES || !sample->instructions ||
            is_followed(profile, totals, function))
            continue;
        double part = (double)sample->instructions / (double)totals[function].sampled_instructions;
        LpInnerShare wanted = {.key = {function, sample->key.object, sample->key.name}};
        LpInnerShare *share = lp_table_get(shares, &wanted.key);
        share->instructions = (uint64_t)(part * (double)instructions_of(profile, function));
        share->samples = sample->samples;
    }
}

LpTable lp_inner_shares(const LpProfile *profile)
{
    LpTable shares = LP_TABLE_OF(LpInnerShare), sorted = shares;
    Total *totals = sum_by_function(profile);
    add_exact_shares(&shares, profile, totals);
    add_sampled_shares(&shares, profile, totals);
    lp_free(totals);

    uint32_t *order = lp_largest_first(&shares, offsetof(LpInnerShare, instructions));
    for (uint32_t i = 0; i < shares.count; i++) {
        const LpInnerShare *share = lp_table_at(&shares, order[i]);
        *(LpInnerShare *)lp_table_get(&sorted, &share->key) = *share;
    }
    lp_free(order);
    lp_table_clear(&shares);
    return sorted;
}

/* Text shows a name without its clone's suffix, such as .isra.0, so users type it that way. */
static bool is_name_or_clone(const char *inner, const char *name)
{
    return lp_starts_with(inner, name) &&
           (!inner[lp_length(name)] || inner[lp_length(name)] == '.');
}

uint32_t lp_function_around_inner(const LpProfile *profile, const char *name)
{
    uint32_t function = LP_NONE;
    uint64_t most = 0;
    LP_EACH (const LpInnerSample, sample, &profile->inner_samples) {
        if (sample->instructions > most &&
            is_name_or_clone(lp_profile_text(profile, sample->key.name), name)) {
            most = sample->instructions;
            function = sample->key.function;
        }
    }
    return function;
}

char *lp_advice_on_inner_name(const LpProfile *profile, const LpInnerShare *share)
{
    if (!lp_contains(lp_profile_text(profile, share->key.name), "+0x") ||
        share->key.object == LP_UNKNOWN)
        return NULL;
    const char *path = lp_profile_text(profile, share->key.object);
    LpWriter advice = {0};
    lp_write(&advice, lp_basename(path));
    lp_write(&advice, " has no names for its inner functions. To get them, install its debug "
                      "package (on Debian and Ubuntu, `find-dbgsym-packages ");
    lp_write(&advice, path);
    lp_write(&advice, "` names it) or use a build that is not stripped, and profile again.");
    lp_write_char(&advice, '\0');
    return advice.bytes;
}
