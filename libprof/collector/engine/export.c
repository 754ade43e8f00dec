/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/engine/export.h"

#include "collector/engine/memo.h"
#include "collector/engine/stacks.h"
#include "common/profile/frames.h"

typedef struct {
    LpText key, in_profile;
} Translation;

/* The part of a function's self cost that has not yet been given to a position. A routine's
   `export_index` is the index of this record. */
typedef struct {
    uint32_t key; /* the function */
    uint32_t routine_count;
    LpCost left;
} SelfCost;

LpExport lp_export_begin(LpProfile *profile, const LpTexts *texts)
{
    static uint32_t serial;
    return (LpExport){.profile = profile,
                      .texts = texts,
                      .translations = LP_TABLE_OF(Translation),
                      .self_costs = LP_TABLE_OF(SelfCost),
                      .serial = ++serial};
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

bool lp_export_has_text(const LpExport *export, LpText text)
{
    return lp_table_find(&export->translations, &text) != LP_NONE;
}

/* A region may make calls from an object other than its own. The address of such a call would mean
   nothing in the region's object, so it is left out. */
uint64_t lp_export_call_address(const LpSite *site, const LpRoutine *caller)
{
    bool may_get_line =
        !site->place.line && site->object_path != LP_UNKNOWN && site->object_path == caller->object;
    return site->is_inlined || may_get_line ? site->address : 0;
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
        function->is_region = routine->is_region;
        function->line = routine->place.line;
        function->address = routine->address;
    }
    function->kernel_ns += routine->kernel_ns;
    return index;
}

static SelfCost *self_cost_of(LpExport *export, LpRoutine *routine)
{
    if (routine->export_serial != export->serial) {
        routine->export_serial = export->serial;
        routine->export_index =
            lp_table_add(&export->self_costs, &(uint32_t){add_function(export, routine)});
        ((SelfCost *)lp_table_at(&export->self_costs, routine->export_index))->routine_count++;
    }
    return lp_table_at(&export->self_costs, routine->export_index);
}

uint32_t lp_export_function(LpExport *export, LpRoutine *routine)
{
    return self_cost_of(export, routine)->key;
}

/* Subtracts up to `wanted` instructions from a cost, and returns how many it subtracted. */
static uint64_t take_from(LpCost *cost, uint64_t wanted)
{
    uint64_t *left = &cost->of[LP_INSTRUCTIONS], taken = wanted < *left ? wanted : *left;
    *left -= taken;
    return taken;
}

/* Moves a position's surplus instructions to other functions of the same source file, if their
   lines add up to less than their self cost. The instructions stay on the same line. */
static void give_to_neighbours(LpProfile *profile, const LpTable *self_costs, LpPosition excess)
{
    LpText file = lp_profile_function(profile, (uint32_t)excess.key.function)->key.file;
    for (uint32_t i = 0; i < self_costs->count && excess.self.of[LP_INSTRUCTIONS]; i++) {
        SelfCost *self = lp_table_at(self_costs, i);
        if (!self->left.of[LP_INSTRUCTIONS] ||
            lp_profile_function(profile, self->key)->key.file != file)
            continue;
        uint64_t part = take_from(&self->left, excess.self.of[LP_INSTRUCTIONS]);
        take_from(&excess.self, part);
        lp_profile_add_self(profile, self->key, excess.key.place, excess.key.address,
                            (LpCost){.of[LP_INSTRUCTIONS] = part});
    }
}

/* A block's counter belongs to one function, even if two functions or regions share the block's
   code. So a function's positions can add up to more instructions than its frames were charged. The
   frames' figure is exact, so the positions are reduced to match it. */
static void balance_positions(LpProfile *profile, LpTable *self_costs)
{
    LpTable excesses = LP_TABLE_OF(LpPosition);
    LP_EACH (LpPosition, position, &profile->positions) {
        uint32_t index = (uint32_t)position->key.function;
        LpFunction *function = lp_profile_function(profile, index);
        SelfCost *self = lp_table_get(self_costs, &index);
        uint64_t excess = position->self.of[LP_INSTRUCTIONS];
        excess -= take_from(&self->left, excess);
        take_from(&position->self, excess);
        take_from(&function->self, excess);
        if (excess && function->line)
            ((LpPosition *)lp_table_get(&excesses, &position->key))->self.of[LP_INSTRUCTIONS] =
                excess;
    }
    LP_EACH (LpPosition, excess, &excesses)
        give_to_neighbours(profile, self_costs, *excess);
    lp_table_clear(&excesses);
}

void lp_export_self_costs(LpExport *export)
{
    LpProfile *profile = export->profile;
    for (uint32_t i = 0; i < lp_tree.awake_count; i++) {
        const LpNode *node = lp_tree.awake[i];
        if (lp_node_has_cost(node) || node->routine->kernel_ns)
            lp_cost_add(&self_cost_of(export, node->routine)->left, lp_node_self(node));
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

uint32_t lp_export_frame(LpExport *export, uint32_t index)
{
    if (index == LP_NONE)
        return index;
    const LpSourceFrame *frame = lp_source_frame(export->frames, index);
    LpSourceFrame wanted = {.key = {.outer = lp_export_frame(export, frame->key.outer)}};
    wanted.key.function = lp_export_text(export, frame->key.function);
    wanted.key.definition = lp_export_place(export, frame->key.definition);
    wanted.key.place = lp_export_place(export, frame->key.place);
    return lp_table_add(&export->profile->frames, &wanted.key);
}

static void export_location(LpExport *export, const LpSite *site, uint32_t caller)
{
    LpTable *locations = &export->profile->locations;
    LpLocation wanted = {.key = {site->address, caller, lp_export_place(export, site->place)}};
    uint32_t known = locations->count, index = lp_table_add(locations, &wanted.key);
    if (index == known)
        ((LpLocation *)lp_table_at(locations, index))->frame = lp_export_frame(export, site->frame);
}

/* Two routines can turn out to be one function, as the copies of a header's static function do. A
   call of one copy from within the other is then a recursion. Returns the outer call, or NULL. */
static const LpNode *outer_namesake(LpExport *export, const LpNode *node)
{
    const LpRoutine *routine = node->routine;
    if (self_cost_of(export, node->routine)->routine_count > 1)
        for (const LpNode *outer = node->parent; outer; outer = outer->parent)
            if (outer->routine != routine && outer->routine->export_serial == export->serial &&
                outer->routine->export_index == routine->export_index)
                return outer;
    return NULL;
}

static void export_arc(LpExport *export, const LpNode *node)
{
    LpProfile *profile = export->profile;
    uint32_t caller = lp_export_function(export, node->parent->routine);
    uint32_t callee = lp_export_function(export, node->routine);
    const LpSite *site = node->site;
    LpCost inclusive = outer_namesake(export, node) ? (LpCost){0} : lp_node_inclusive(node);

    /* A call whose line is not known is put at its caller's first line. */
    LpPlace place = site->place.line ? site->place : node->parent->routine->place;
    uint64_t address = site->address ? site->address : node->parent->routine->address;
    if (profile->detail != LP_DETAIL_INSTRUCTION)
        address = lp_export_call_address(site, node->parent->routine);
    if (site->is_inlined)
        export_location(export, site, caller);
    LpArc wanted = {.key = {address, caller, callee, lp_export_place(export, place)}};
    LpArc *arc = lp_table_get(&profile->arcs, &wanted.key);
    arc->calls += lp_node_calls(node);
    lp_cost_add(&arc->inclusive, inclusive);

    /* Loops and disassembly look a call up by the function whose code it is in, not by its region.
     */
    if (profile->detail != LP_DETAIL_FUNCTION && site->address && !node->routine->is_region) {
        if (node->parent->routine->is_region && site->function)
            caller = lp_export_function(export, site->function);
        LpCallSite wanted_site = {.key = {site->address, caller, callee}};
        LpCallSite *call_site = lp_table_get(&profile->call_sites, &wanted_site.key);
        call_site->calls += lp_node_calls(node);
        lp_cost_add(&call_site->inclusive, inclusive);
    }
}

void lp_export_locations(LpExport *export)
{
    for (uint32_t i = 0; i < lp_tree.awake_count; i++) {
        const LpNode *node = lp_tree.awake[i];
        if (node->site && node->site->is_inlined && node->parent)
            export_location(export, node->site, lp_export_function(export, node->parent->routine));
    }
}

void lp_export_arcs(LpExport *export)
{
    for (uint32_t i = 0; i < lp_tree.awake_count; i++) {
        const LpNode *node = lp_tree.awake[i];
        if (node->site && (lp_node_calls(node) || !lp_cost_is_zero(lp_node_inclusive(node))))
            export_arc(export, node);
    }
}

/* A profile's paths have no recursion, so a recursive call is shown as the outer call. */
static LpNode *shown_as(const LpNode *node)
{
    return node->context->parent == lp_tree.cut ? (LpNode *)node : node->context;
}

enum { UNWANTED = 0, WANTED = 1 };

/* Marks the nodes that have cost, and their ancestors. Returns how many it marked. */
static uint32_t mark_wanted_nodes(void)
{
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < lp_tree.awake_count; i++)
        lp_tree.awake[i]->export_index = UNWANTED;
    for (uint32_t i = lp_tree.awake_count; i--;) {
        LpNode *node = lp_tree.awake[i];
        if (lp_node_has_cost(node))
            shown_as(node)->export_index = WANTED;
        if (node->export_index == WANTED && node->parent)
            node->parent->export_index = WANTED;
        wanted += node->export_index == WANTED;
    }
    return wanted;
}

static uint32_t add_context(LpExport *export, const LpNode *node, uint32_t parent)
{
    LpContext wanted = {.key = {parent, lp_export_function(export, node->routine)}};
    if (node->site && node->parent) {
        wanted.key.place = lp_export_place(export, node->site->place);
        wanted.key.address = lp_export_call_address(node->site, node->parent->routine);
    }
    return lp_table_add(&export->profile->contexts, &wanted.key);
}

uint32_t lp_export_context(LpExport *export, const LpNode *node)
{
    node = shown_as(node);
    const LpNode *outer = outer_namesake(export, node);
    if (outer)
        return lp_export_context(export, outer);
    return add_context(export, node,
                       node->parent ? lp_export_context(export, node->parent) : LP_NONE);
}

void lp_export_contexts(LpExport *export)
{
    LpTable *contexts = &export->profile->contexts;
    lp_table_reserve(contexts, mark_wanted_nodes());
    for (uint32_t i = 0; i < lp_tree.awake_count; i++) {
        LpNode *node = lp_tree.awake[i];
        if (node->export_index == WANTED) {
            LP_ASSERT(!node->parent || node->parent->export_index < contexts->count);
            uint32_t parent = node->parent ? node->parent->export_index : LP_NONE;
            const LpNode *outer = outer_namesake(export, node);
            node->export_index = outer ? outer->export_index : add_context(export, node, parent);
        }
        if (lp_node_has_cost(node)) {
            LpContext *context = lp_table_at(contexts, shown_as(node)->export_index);
            context->calls += lp_node_calls(node);
            lp_cost_add(&context->self, lp_node_self(node));
        }
    }
}

void lp_export_observations(LpExport *export)
{
    for (unsigned i = 0; lp_observers[i]; i++)
        if (lp_observers[i]->export)
            lp_observers[i]->export(export);
}

void lp_export_zero(void)
{
    for (unsigned i = 0; lp_observers[i]; i++)
        if (lp_observers[i]->zero)
            lp_observers[i]->zero();
    lp_tree_zero();
    lp_memos_forget();
    lp_stacks_zero();
}
