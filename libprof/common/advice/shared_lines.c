/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/shared_lines.h"

/* What one line of the user's code calls. Without line numbers, the call's address stands in. */
typedef struct {
    uint64_t address;
    LpPlace place;
    uint32_t function;
    LpText callee;
} SiteKey;

typedef struct {
    SiteKey key;
    bool has_counterexample;
    bool serves_keeper; /* a caller without a finding keeps the blocks that it gets here */
} Site;

typedef struct {
    LpText key;
} Name;

static const LpContext *context_at(const LpProfile *profile, uint32_t index)
{
    return lp_table_at(&profile->contexts, index);
}

static SiteKey site_of(const LpLineChooser *chooser, LpLineToMend place)
{
    const LpEntry *entry = lp_table_at(&chooser->entries->table, place.entry);
    SiteKey key = {.callee = entry->key.callee};
    if (place.line.place.line) {
        key.place = place.line.place;
    } else {
        key.function = place.line.function;
        key.address = context_at(chooser->profile, place.line.context)->key.address;
    }
    return key;
}

static bool is_concerned(const LpPlacedFinding *finding)
{
    return finding->kind->must_hold_on_every_path && finding->place.entry != LP_NONE;
}

/* The context of the function that holds the line. */
static uint32_t holder_of(const LpLineChooser *chooser, LpLineToMend place)
{
    return context_at(chooser->profile, place.line.context)->key.parent;
}

/* Neither the line's function nor its caller frees anything, so the block outlives them both. */
static bool is_kept_by_caller(const LpLineChooser *chooser, LpLineToMend place)
{
    uint32_t holder = holder_of(chooser, place);
    uint32_t caller =
        holder == LP_NONE ? LP_NONE : context_at(chooser->profile, holder)->key.parent;
    return caller != LP_NONE && !lp_releases_within(chooser, caller);
}

/* Paths that make few calls are never sampled, so the call tree must show what they do. */
static void find_keepers(const LpLineChooser *chooser, const LpTable *findings, LpTable *sites)
{
    const LpProfile *profile = chooser->profile;
    const LpFindingKind **kinds = lp_allocate(profile->functions.count, sizeof *kinds);
    bool *has_finding = lp_allocate(profile->contexts.count, sizeof *has_finding);
    LP_EACH (const LpPlacedFinding, finding, findings) {
        if (!is_concerned(finding))
            continue;
        uint32_t context = finding->record.key.context;
        kinds[context_at(profile, context)->key.function] = finding->kind;
        has_finding[context] = true;
    }
    for (uint32_t i = 0; i < profile->contexts.count; i++) {
        const LpFindingKind *kind = kinds[context_at(profile, i)->key.function];
        if (!kind || has_finding[i] || !context_at(profile, i)->calls)
            continue;
        LpProfileFinding path = {.record.key.context = i};
        LpLineToMend place = lp_line_to_mend(chooser, kind, &path);
        if (place.entry == LP_NONE || !is_kept_by_caller(chooser, place))
            continue;
        SiteKey key = site_of(chooser, place);
        uint32_t index = lp_table_find(sites, &key);
        if (index != LP_NONE)
            ((Site *)lp_table_at(sites, index))->serves_keeper = true;
    }
    lp_free(has_finding);
    lp_free(kinds);
}

static Site *site_for(const LpLineChooser *chooser, LpTable *sites, const LpPlacedFinding *finding)
{
    SiteKey key = site_of(chooser, finding->place);
    return lp_table_get(sites, &key);
}

/* A function that allocates for a keeper is a container's. What else it allocates and hands on
   belongs to the container too, even on lines that the keeper did not reach. */
static void hold_rest_of_containers(const LpLineChooser *chooser, LpTable *findings, LpTable *sites)
{
    LpTable containers = LP_TABLE_OF(Name);
    LP_EACH (const LpPlacedFinding, finding, findings)
        if (is_concerned(finding) && site_for(chooser, sites, finding)->serves_keeper)
            lp_table_add(&containers, &finding->place.function_name);
    LP_EACH (LpPlacedFinding, finding, findings)
        if (is_concerned(finding) &&
            lp_table_find(&containers, &finding->place.function_name) != LP_NONE)
            finding->is_out_of_reach |=
                !lp_releases_within(chooser, holder_of(chooser, finding->place));
    lp_table_clear(&containers);
}

void lp_judge_shared_lines(const LpLineChooser *chooser, LpTable *findings)
{
    LpTable sites = LP_TABLE_OF(Site);
    LP_EACH (LpPlacedFinding, finding, findings) {
        finding->is_swallowed |= lp_is_counterexample(finding);
        if (is_concerned(finding))
            site_for(chooser, &sites, finding)->has_counterexample |= lp_is_counterexample(finding);
    }
    if (sites.count)
        find_keepers(chooser, findings, &sites);
    LP_EACH (LpPlacedFinding, finding, findings) {
        if (!is_concerned(finding))
            continue;
        const Site *site = site_for(chooser, &sites, finding);
        finding->is_swallowed |= site->has_counterexample;
        finding->is_out_of_reach |= site->serves_keeper;
    }
    hold_rest_of_containers(chooser, findings, &sites);
    lp_table_clear(&sites);
}
