/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "engine/export.h"

#include "engine/call_stats.h"
#include "engine/memo.h"
#include "engine/stacks.h"

typedef struct {
    LpText key, in_profile;
} Translation;

/* What is yet to be put at a position. A routine's `export_index` leads to its record. */
typedef struct {
    uint32_t key; /* the function */
    LpCost left;
} SelfCost;

LpExport lp_export_begin(LpProfile *profile, const LpTexts *texts)
{
    static uint32_t serial;
    return (LpExport){profile, texts, LP_TABLE_OF(Translation), LP_TABLE_OF(SelfCost), ++serial};
}

void lp_export_end(LpExport *export)
{
    lp_table_clear(&export->translations);
    lp_table_clear(&export->self_costs);
}

LpText lp_export_text(LpExport *export, LpText text)
{
    if (text == LP_UNKNOWN)
        return text;
    Translation *translation = lp_table_get(&export->translations, &text);
    if (translation->in_profile == LP_UNKNOWN)
        translation->in_profile = lp_intern(&export->profile->texts, lp_text(export->texts, text));
    return translation->in_profile;
}

LpPlace lp_export_place(LpExport *export, LpPlace place)
{
    return (LpPlace){lp_export_text(export, place.file), place.line};
}

static void export_stats(LpProfile *profile, uint32_t index, const LpCallStats *stats)
{
    LpFunction *function = lp_profile_function(profile, index);
    function->bytes += stats->bytes;
    if (stats->longest > function->longest)
        function->longest = stats->longest;
    for (uint32_t bits = 0; bits < LP_BUCKETS; bits++) {
        if (!stats->buckets[bits])
            continue;
        LpBucket wanted = {.key = {index, bits}};
        LpBucket *bucket = lp_table_get(&profile->buckets, &wanted.key);
        bucket->calls += stats->buckets[bits];
    }
}

static uint32_t add_function(LpExport *export, const LpRoutine *routine)
{
    LpProfile *profile = export->profile;
    LpFunction wanted = {.key = {lp_export_text(export, routine->object),
                                 lp_export_text(export, routine->place.file),
                                 lp_export_text(export, routine->name)}};
    uint32_t known = profile->functions.count;
    uint32_t index = lp_table_add(&profile->functions, &wanted.key);
    LpFunction *function = lp_profile_function(profile, index);
    if (index == known) {
        function->kind = routine->kind;
        function->line = routine->place.line;
        function->address = profile->detail == LP_DETAIL_FUNCTION ? 0 : routine->address;
    }
    function->kernel_ns += routine->kernel_ns;
    function->uncounted -= routine->counted_cost;
    if (routine->stats)
        export_stats(profile, index, routine->stats);
    return index;
}

static SelfCost *self_cost_of(LpExport *export, LpRoutine *routine)
{
    if (routine->export_serial != export->serial) {
        routine->export_serial = export->serial;
        routine->export_index =
            lp_table_add(&export->self_costs, &(uint32_t){add_function(export, routine)});
    }
    return lp_table_at(&export->self_costs, routine->export_index);
}

uint32_t lp_export_function(LpExport *export, LpRoutine *routine)
{
    return self_cost_of(export, routine)->key;
}

static LpCost self_cost(const LpNode *node)
{
    return (LpCost){.ns = node->self_ns,
                    .instructions = node->self_instructions,
                    .library_calls = node->calls * node->routine->counted};
}

static bool has_cost(const LpNode *node)
{
    return node->calls || !lp_cost_is_zero(self_cost(node));
}

/* Takes up to `wanted` instructions from what is `left`, and returns how many. */
static uint64_t take_from(uint64_t *left, uint64_t wanted)
{
    uint64_t taken = wanted < *left ? wanted : *left;
    *left -= taken;
    return taken;
}

static void hand_on(LpProfile *profile, const LpTable *self_costs, LpPosition excess)
{
    LpText file = lp_profile_function(profile, (uint32_t)excess.key.function)->key.file;
    for (uint32_t i = 0; i < self_costs->count && excess.self.instructions; i++) {
        SelfCost *self = lp_table_at(self_costs, i);
        if (!self->left.instructions || lp_profile_function(profile, self->key)->key.file != file)
            continue;
        LpCost part = {.instructions =
                           take_from(&excess.self.instructions, self->left.instructions)};
        self->left.instructions -= part.instructions;
        lp_profile_add_self(profile, self->key, excess.key.place, excess.key.address, part);
    }
}

/* Block counters are tied to the code and self cost to the frames, so code that two functions or
   regions share can leave one with more at its positions than it ran. Its frames are right. The
   excess stays on its line, for a function of the same file that has too little. */
static void balance_positions(LpProfile *profile, LpTable *self_costs)
{
    LpTable excesses = LP_TABLE_OF(LpPosition);
    LP_EACH (LpPosition, position, &profile->positions) {
        LpFunction *function = lp_profile_function(profile, (uint32_t)position->key.function);
        SelfCost *self = lp_table_get(self_costs, &(uint32_t){(uint32_t)position->key.function});
        uint64_t excess = position->self.instructions -
                          take_from(&self->left.instructions, position->self.instructions);
        position->self.instructions -= excess;
        function->self.instructions -= excess;
        if (excess && function->line)
            ((LpPosition *)lp_table_get(&excesses, &position->key))->self.instructions = excess;
    }
    LP_EACH (LpPosition, excess, &excesses)
        hand_on(profile, self_costs, *excess);
    lp_table_clear(&excesses);
}

void lp_export_self_costs(LpExport *export)
{
    LpProfile *profile = export->profile;
    for (uint32_t i = 0; i < lp_tree.awake_count; i++) {
        const LpNode *node = lp_tree.awake[i];
        if (has_cost(node) || node->routine->kernel_ns)
            lp_cost_add(&self_cost_of(export, node->routine)->left, self_cost(node));
        if (has_cost(node) && node->routine->stats)
            lp_profile_function(profile, lp_export_function(export, node->routine))->uncounted +=
                lp_profile_metric(profile, self_cost(node));
    }
    if (profile->detail != LP_DETAIL_FUNCTION)
        balance_positions(profile, &export->self_costs);

    LP_EACH (const SelfCost, self, &export->self_costs) {
        const LpFunction *function = lp_profile_function(profile, self->key);
        uint64_t address = profile->detail == LP_DETAIL_INSTRUCTION ? function->address : 0;
        if (!lp_cost_is_zero(self->left))
            lp_profile_add_self(profile, self->key, (LpPlace){function->key.file, function->line},
                                address, self->left);
    }
}

static void export_arc(LpExport *export, const LpNode *node)
{
    LpProfile *profile = export->profile;
    uint32_t caller = lp_export_function(export, node->parent->routine);
    uint32_t callee = lp_export_function(export, node->routine);
    const LpSite *site = node->site;

    /* A call that no line is known for stands at its caller's first. */
    LpPlace place = site->place.line ? site->place : node->parent->routine->place;
    uint64_t address = site->address ? site->address : node->parent->routine->address;
    LpArc wanted = {.key = {profile->detail == LP_DETAIL_INSTRUCTION ? address : 0, caller, callee,
                            lp_export_place(export, place)}};
    LpArc *arc = lp_table_get(&profile->arcs, &wanted.key);
    arc->calls += node->calls;
    lp_cost_add(&arc->inclusive, node->inclusive);

    /* These go with the code, which knows no regions. */
    if (profile->detail != LP_DETAIL_FUNCTION && site->address && !node->routine->is_region) {
        if (node->parent->routine->is_region && site->function)
            caller = lp_export_function(export, site->function);
        LpCallSite wanted_site = {.key = {site->address, caller, callee}};
        LpCallSite *call_site = lp_table_get(&profile->call_sites, &wanted_site.key);
        call_site->calls += node->calls;
        lp_cost_add(&call_site->inclusive, node->inclusive);
    }
}

void lp_export_arcs(LpExport *export)
{
    for (uint32_t i = 0; i < lp_tree.awake_count; i++) {
        const LpNode *node = lp_tree.awake[i];
        if (node->site && (node->calls || !lp_cost_is_zero(node->inclusive)))
            export_arc(export, node);
    }
}

/* The node that stands for this one in a pure tree. */
static LpNode *shown_as(LpNode *node)
{
    return node->context->parent == lp_tree.cut ? node : node->context;
}

enum { UNWANTED = 0, WANTED = 1 };

/* Returns how many there are. */
static uint32_t mark_wanted_nodes(void)
{
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < lp_tree.awake_count; i++)
        lp_tree.awake[i]->export_index = UNWANTED;
    for (uint32_t i = lp_tree.awake_count; i--;) {
        LpNode *node = lp_tree.awake[i];
        if (has_cost(node))
            shown_as(node)->export_index = WANTED;
        if (node->export_index == WANTED && node->parent)
            node->parent->export_index = WANTED;
        wanted += node->export_index == WANTED;
    }
    return wanted;
}

void lp_export_contexts(LpExport *export)
{
    LpTable *contexts = &export->profile->contexts;
    lp_table_reserve(contexts, mark_wanted_nodes());
    for (uint32_t i = 0; i < lp_tree.awake_count; i++) {
        LpNode *node = lp_tree.awake[i];
        if (node->export_index == WANTED) {
            LpContext wanted = {.key = {node->parent ? node->parent->export_index : LP_NONE,
                                        lp_export_function(export, node->routine)}};
            if (node->site)
                wanted.key.place = lp_export_place(export, node->site->place);
            node->export_index = lp_table_add(contexts, &wanted.key);
        }
        if (has_cost(node)) {
            LpContext *context = lp_table_at(contexts, shown_as(node)->export_index);
            context->calls += node->calls;
            lp_cost_add(&context->self, self_cost(node));
        }
    }
}

void lp_export_zero(void)
{
    for (uint32_t i = 0; i < lp_tree.awake_count; i++)
        if (lp_tree.awake[i]->routine->stats)
            lp_call_stats_zero(lp_tree.awake[i]->routine->stats);
    lp_tree_zero();
    lp_memos_forget();
    lp_stacks_wake_nodes();
}
