/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/engine/observers/call_stats.h"

#include "collector/engine/export.h"
#include "collector/engine/observers/bytes.h"
#include "collector/engine/stacks.h"

enum { BUCKETS = 65 };

typedef struct {
    const LpByteRule *rule; /* NULL if no rule says how many bytes the function handles */
    uint32_t export_serial;
    uint64_t longest, bytes;
    uint64_t counted_cost; /* the total cost of the calls in the histogram */
    uint64_t buckets[BUCKETS];
} Stats;

static unsigned own_index;

static void *choose(const LpRoutine *routine, const char *name)
{
    if (routine->kind != LP_LIBRARY)
        return NULL;
    Stats *stats = lp_allocate(1, sizeof *stats);
    stats->rule = lp_byte_rule_of(name);
    return stats;
}

static uintptr_t enter(void *chosen, const LpSite *site, uintptr_t sp)
{
    (void)site;
    const Stats *stats = chosen;
    return stats->rule && lp_running.mask ? lp_note_arguments(stats->rule, sp) : 0;
}

/* A call goes into the histogram only if it is included in the count of calls. */
static void leave(void *chosen, uintptr_t note, uint64_t cost, unsigned how)
{
    Stats *stats = chosen;
    if (note && how & LP_CALL_RETURNED)
        stats->bytes += lp_bytes_handled(stats->rule, note);
    if (cost > stats->longest)
        stats->longest = cost;
    if (!(how & LP_CALL_UNCOUNTED)) {
        stats->buckets[lp_bucket_of(cost)]++;
        stats->counted_cost += cost;
    }
}

static void export_stats(LpExport *export, LpRoutine *routine, const Stats *stats)
{
    uint32_t index = lp_export_function(export, routine);
    LpFunction *function = lp_profile_function(export->profile, index);
    function->bytes += stats->bytes;
    function->uncounted -= stats->counted_cost;
    if (stats->longest > function->longest)
        function->longest = stats->longest;
    for (uint32_t bits = 0; bits < BUCKETS; bits++) {
        LpBucket wanted = {.key = {index, bits}};
        if (stats->buckets[bits])
            ((LpBucket *)lp_table_get(&export->profile->buckets, &wanted.key))->calls +=
                stats->buckets[bits];
    }
}

/* A call that is still in progress is counted with the cost that it has had so far. */
static void export_open_call(LpFrame *frame, void *export)
{
    bool is_uncounted = frame->flags & LP_FRAME_UNCOUNTED;
    if (!frame->node->routine->chosen[own_index] || (is_uncounted && !frame->call.cost))
        return;
    Stats of_call = {0};
    leave(&of_call, 0, frame->call.cost, is_uncounted ? LP_CALL_UNCOUNTED : 0);
    export_stats(export, frame->node->routine, &of_call);
}

static void export_all(LpExport *export)
{
    for (uint32_t i = 0; i < lp_tree.awake_count; i++) {
        const LpNode *node = lp_tree.awake[i];
        Stats *stats = node->routine->chosen[own_index];
        if (!stats || !lp_node_has_cost(node))
            continue;
        uint32_t index = lp_export_function(export, node->routine);
        lp_profile_function(export->profile, index)->uncounted +=
            lp_profile_metric(export->profile, lp_node_self(node));
        if (stats->export_serial != export->serial)
            export_stats(export, node->routine, stats);
        stats->export_serial = export->serial;
    }
    lp_stacks_visit_observed_calls(export_open_call, export);
}

static void zero(void)
{
    for (uint32_t i = 0; i < lp_tree.awake_count; i++) {
        Stats *stats = lp_tree.awake[i]->routine->chosen[own_index];
        if (stats)
            *stats = (Stats){.rule = stats->rule};
    }
}

void lp_observe_call_stats(void)
{
    static const LpObserver observer = {choose, enter, leave, .export = export_all, .zero = zero};
    own_index = lp_add_observer(&observer);
}
