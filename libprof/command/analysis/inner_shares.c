/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/inner_shares.h"

#include "common/base/format.h"
#include "common/base/sort.h"

/* With this many samples, a share is within 10 points of the truth 19 times in 20. */
enum { FEWEST_SAMPLES = 100 };

typedef struct {
    uint64_t samples, instructions;
} Total;

static void add_sampled_shares(LpTable *shares, const LpProfile *profile)
{
    Total *totals = lp_allocate(profile->functions.count, sizeof *totals);
    LP_EACH (const LpInnerSample, sample, &profile->inner_samples) {
        totals[sample->key.function].samples += sample->samples;
        totals[sample->key.function].instructions += sample->instructions;
    }
    LP_EACH (const LpInnerSample, sample, &profile->inner_samples) {
        Total total = totals[sample->key.function];
        if (total.samples < FEWEST_SAMPLES || !total.instructions)
            continue;
        LpCost self = lp_profile_function(profile, sample->key.function)->self;
        double part = (double)sample->instructions / (double)total.instructions;
        LpInnerShare wanted = {.key = {sample->key.function, sample->key.object, sample->key.name}};
        LpInnerShare *share = lp_table_get(shares, &wanted.key);
        share->instructions = (uint64_t)(part * (double)self.of[LP_INSTRUCTIONS]);
        share->samples = sample->samples;
    }
    lp_free(totals);
}

LpTable lp_inner_shares(const LpProfile *profile)
{
    LpTable shares = LP_TABLE_OF(LpInnerShare), sorted = shares;
    add_sampled_shares(&shares, profile);
    uint32_t *order = lp_largest_first(&shares, offsetof(LpInnerShare, instructions));
    for (uint32_t i = 0; i < shares.count; i++) {
        const LpInnerShare *share = lp_table_at(&shares, order[i]);
        *(LpInnerShare *)lp_table_get(&sorted, &share->key) = *share;
    }
    lp_free(order);
    lp_table_clear(&shares);
    return sorted;
}

char *lp_advice_on_inner_name(const LpProfile *profile, const LpInnerShare *share)
{
    if (!lp_contains(lp_profile_text(profile, share->key.name), "+0x"))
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
