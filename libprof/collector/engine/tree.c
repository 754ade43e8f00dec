/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/engine/tree.h"

#include "common/base/pool.h"

LpTree lp_tree;

static LpPool node_pool;
static LpNode **buckets;
static uint32_t capacity; /* of both `buckets` and `lp_tree.awake` */
static uint32_t contexts;
static bool limit_rises;

static LpNode **bucket_of(const LpNode *parent, const LpSite *site, const LpRoutine *routine)
{
    uint64_t mixed = (uintptr_t)parent + 3 * (uint64_t)(uintptr_t)routine;
    mixed = (mixed * 0x9e3779b97f4a7c15 + (uintptr_t)site) * 0xc2b2ae3d27d4eb4f;
    return &buckets[mixed >> 32 & (capacity - 1)];
}

static void add_to_bucket(LpNode *node)
{
    LpNode **bucket = bucket_of(node->parent, node->site, node->routine);
    node->next_in_bucket = *bucket;
    *bucket = node;
}

static void grow(void)
{
    LpNode **old = buckets;
    uint32_t old_capacity = capacity;
    capacity = capacity ? capacity * 2 : 256;
    lp_tree.awake = lp_reallocate(lp_tree.awake, capacity, sizeof(LpNode *));
    buckets = lp_allocate(capacity, sizeof(LpNode *));
    for (uint32_t i = 0; i < old_capacity; i++) {
        for (LpNode *node = old[i], *next; node; node = next) {
            next = node->next_in_bucket;
            add_to_bucket(node);
        }
    }
    lp_free(old);
}

LpCost lp_node_self(const LpNode *node)
{
    LpCost cost = {0};
    for (LpEvent event = 0; event < lp_tree.event_count; event++)
        cost.of[event] = node->tallies[event].self;
    cost.of[LP_LIBRARY_CALLS] *= node->routine->counted;
    return cost;
}

LpCost lp_node_inclusive(const LpNode *node)
{
    LpCost cost = {0};
    for (LpEvent event = 0; event < lp_tree.event_count; event++)
        cost.of[event] = node->tallies[event].inclusive;
    return cost;
}

bool lp_node_has_cost(const LpNode *node)
{
    uint64_t any = 0;
    for (LpEvent event = 0; event < lp_tree.event_count; event++)
        any |= node->tallies[event].self;
    return any;
}

void lp_tree_wake(LpNode *node)
{
    for (const LpNode *above = node; above && !above->is_awake; above = above->parent)
        lp_tree.awake_count++;
    LP_ASSERT(lp_tree.awake_count <= lp_tree.count);
    for (uint32_t at = lp_tree.awake_count; node && !node->is_awake; node = node->parent) {
        node->is_awake = true;
        lp_tree.awake[--at] = node;
    }
}

static LpNode *add_node(LpNode *parent, LpSite *site, LpRoutine *routine)
{
    if (lp_tree.count == capacity)
        grow();
    LpNode *node = lp_pool_take(&node_pool, lp_node_size());
    node->context = node;
    node->routine = routine;
    node->parent = parent;
    node->site = site;
    node->depth = parent ? parent->depth + 1 : 0;
    node->is_early = lp_tree.count < LP_CONTEXTS_WITH_ALL_SITES;
    add_to_bucket(node);
    lp_tree.count++;
    lp_tree_wake(node);
    return node;
}

static LpNode *find_node(const LpNode *parent, const LpSite *site, const LpRoutine *routine)
{
    LpNode *node = *bucket_of(parent, site, routine);
    while (node && (node->parent != parent || node->site != site || node->routine != routine))
        node = node->next_in_bucket;
    return node;
}

static LpNode *add_root(LpTexts *texts, const char *name)
{
    LpRoutine *routine = lp_allocate(1, sizeof *routine);
    routine->name = lp_intern(texts, name);
    return add_node(NULL, NULL, routine);
}

void lp_tree_init(LpTexts *texts, LpMetric metric, uint32_t max_contexts)
{
    LP_ASSERT(!lp_tree.count);
    lp_tree.main_event = lp_metrics[metric].event;
    for (LpEvent event = 0; event < LP_EVENTS; event++)
        if (lp_metric_counts(metric, event))
            lp_tree.event_count = event + 1;
    limit_rises = !max_contexts;
    lp_tree.context_limit = limit_rises ? LP_FEWEST_CONTEXTS : max_contexts;
    lp_tree.process = add_root(texts, LP_ROOT_PROCESS);
    lp_tree.thread = add_root(texts, LP_ROOT_THREAD);
    lp_tree.coroutine = add_root(texts, LP_ROOT_COROUTINE);
    lp_tree.cut = add_root(texts, LP_ROOT_CUT);
}

void lp_tree_note_site(void)
{
    if (limit_rises && lp_tree.context_limit < INT32_MAX)
        lp_tree.context_limit += LP_CONTEXTS_PER_SITE;
}

/* The last quarter of the limit is reserved for shallow paths, and the last eighth for shallower
   ones still. So a late phase of the program is still found under main. */
static bool has_room_under(const LpNode *context)
{
    uint32_t context_limit = lp_tree.context_limit;
    if (!context->parent)
        return true;
    if (contexts >= context_limit)
        return false;
    uint32_t left = context_limit - contexts;
    return left > context_limit / 4 || context->depth < 6 ||
           (left > context_limit / 8 && context->depth < 12);
}

static LpNode *cut_context(LpRoutine *routine)
{
    if (!routine->cut)
        routine->cut = add_node(lp_tree.cut, NULL, routine);
    return routine->cut;
}

static LpNode *add_context(LpNode *context, LpSite *site, LpRoutine *routine)
{
    contexts++;
    LpNode *node = add_node(context, site, routine);
    if (!routine->active)
        return node; /* the call is not recursive, so the path need not be searched */
    LpNode *ancestor = context;
    while (ancestor && ancestor->routine != routine)
        ancestor = ancestor->parent;
    node->context = ancestor ? ancestor : node;
    return node;
}

static LpNode *find_or_add_child(LpNode *context, LpSite *site, LpRoutine *routine)
{
    LpNode *node = find_node(context, site, routine);
    if (node)
        return node;
    if (context->parent != lp_tree.cut) {
        if (has_room_under(context))
            return add_context(context, site, routine);
        context = cut_context(context->routine);
        node = find_node(context, site, routine);
        if (node)
            return node;
    }
    LpNode *callee_context = cut_context(routine);
    node = add_node(context, site, routine);
    node->context = callee_context;
    return node;
}

LpNode *lp_tree_child(LpNode *context, LpSite *site, LpRoutine *routine)
{
    LP_ASSERT(context->context == context && site && routine);
    LpNode *node = find_or_add_child(context, site, routine);
    lp_tree_wake(node);
    return node;
}

static bool has_early_node(const LpNode *parent, const LpSite *site, const LpRoutine *routine)
{
    const LpNode *node = parent && parent->is_early ? find_node(parent, site, routine) : NULL;
    return node && node->is_early;
}

bool lp_tree_has_early_child(const LpNode *context, const LpSite *site, const LpRoutine *routine)
{
    return has_early_node(context, site, routine) ||
           (!has_room_under(context) && has_early_node(context->routine->cut, site, routine));
}

bool lp_tree_is_cut(void)
{
    for (uint32_t i = 0; i < lp_tree.awake_count; i++)
        if (lp_node_calls(lp_tree.awake[i]) && lp_tree.awake[i]->context->parent == lp_tree.cut)
            return true;
    return false;
}

void lp_tree_zero(void)
{
    for (uint32_t i = 0; i < lp_tree.awake_count; i++) {
        LpNode *node = lp_tree.awake[i];
        __builtin_memset(node->tallies, 0, lp_tree.event_count * sizeof(LpTally));
        node->routine->kernel_ns = 0;
        node->countdown = 0;
        node->is_awake = false;
    }
    lp_tree.awake_count = 0;
}
