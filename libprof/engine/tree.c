#include "engine/tree.h"

#include "engine/pool.h"

LpTree lp_tree;

static LpPool node_pool;
static LpNode **buckets;
static uint32_t capacity; /* of both `buckets` and `lp_tree.nodes` */
static uint32_t contexts, context_limit;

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
    capacity = capacity ? capacity * 2 : 256;
    lp_tree.nodes = lp_reallocate(lp_tree.nodes, capacity, sizeof(LpNode *));
    lp_free(buckets);
    buckets = lp_allocate(capacity, sizeof(LpNode *));
    for (uint32_t i = 0; i < lp_tree.count; i++)
        add_to_bucket(lp_tree.nodes[i]);
}

static LpNode *add_node(LpNode *parent, LpSite *site, LpRoutine *routine)
{
    if (lp_tree.count == capacity)
        grow();
    LpNode *node = lp_pool_take(&node_pool, sizeof *node);
    node->context = node;
    node->routine = routine;
    node->parent = parent;
    node->site = site;
    node->depth = parent ? parent->depth + 1 : 0;
    add_to_bucket(node);
    lp_tree.nodes[lp_tree.count++] = node;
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

void lp_tree_init(LpTexts *texts, uint32_t max_contexts)
{
    context_limit = max_contexts;
    lp_tree.process = add_root(texts, LP_ROOT_PROCESS);
    lp_tree.thread = add_root(texts, LP_ROOT_THREAD);
    lp_tree.coroutine = add_root(texts, LP_ROOT_COROUTINE);
    lp_tree.cut = add_root(texts, LP_ROOT_CUT);
}

/* The last quarter of the limit is kept for ever shallower paths, so that a late phase of the
   program is still found under main. */
static bool has_room_under(const LpNode *context)
{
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
    for (LpNode *ancestor = context; ancestor; ancestor = ancestor->parent)
        if (ancestor->routine == routine)
            node->context = ancestor;
    return node;
}

LpNode *lp_tree_child(LpNode *context, LpSite *site, LpRoutine *routine)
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

bool lp_tree_is_cut(void)
{
    for (uint32_t i = 0; i < lp_tree.count; i++)
        if (lp_tree.nodes[i]->calls && lp_tree.nodes[i]->context->parent == lp_tree.cut)
            return true;
    return false;
}

void lp_tree_zero(void)
{
    for (uint32_t i = 0; i < lp_tree.count; i++) {
        LpNode *node = lp_tree.nodes[i];
        node->calls = node->self_instructions = node->self_ns = node->routine->kernel_ns = 0;
        node->routine->counted_cost = 0;
        node->inclusive = (LpCost){0};
    }
}
