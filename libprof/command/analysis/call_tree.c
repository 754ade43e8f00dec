/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/call_tree.h"

#include "common/base/sort.h"
#include "common/profile/labels.h"

uint32_t lp_add_branch(LpTable *tree, uint32_t parent, uint32_t function, LpPlace place)
{
    LpBranch wanted = {.key = {parent, function, place}};
    uint32_t index = lp_table_add(tree, &wanted.key);
    lp_branch(tree, index)->depth = parent == LP_NONE ? 0 : lp_branch(tree, parent)->depth + 1;
    return index;
}

static const LpContext *context_at(const LpProfile *profile, uint32_t index)
{
    return lp_table_at(&profile->contexts, index);
}

uint64_t *lp_inclusive_of_contexts(const LpProfile *profile)
{
    uint64_t *inclusive = lp_allocate(profile->contexts.count, sizeof *inclusive);
    for (uint32_t i = profile->contexts.count; i--;) {
        const LpContext *context = context_at(profile, i);
        inclusive[i] += lp_profile_metric(profile, context->self);
        if (context->key.parent != LP_NONE)
            inclusive[context->key.parent] += inclusive[i];
    }
    return inclusive;
}

LpTable lp_top_down_tree(const LpProfile *profile, const bool *roots)
{
    LpTable tree = LP_TABLE_OF(LpBranch);
    uint64_t *inclusive = lp_inclusive_of_contexts(profile);
    LpProfile as_measured = lp_as_measured(profile);
    uint64_t *measured = lp_inclusive_of_contexts(&as_measured);
    uint32_t *branch_of = lp_allocate(profile->contexts.count, sizeof *branch_of);
    for (uint32_t i = 0; i < profile->contexts.count; i++) {
        const LpContext *context = context_at(profile, i);
        uint32_t parent = context->key.parent == LP_NONE ? LP_NONE : branch_of[context->key.parent];
        branch_of[i] = LP_NONE;
        if (parent == LP_NONE && roots && !roots[context->key.function])
            continue;
        branch_of[i] = lp_add_branch(&tree, parent, context->key.function, (LpPlace){0});
        LpBranch *branch = lp_branch(&tree, branch_of[i]);
        branch->calls += context->calls;
        branch->library_calls += context->self.of[LP_LIBRARY_CALLS];
        branch->self += lp_profile_metric(profile, context->self);
        branch->inclusive += inclusive[i];
        branch->measured += measured[i];
    }
    lp_free(branch_of);
    lp_free(measured);
    lp_free(inclusive);
    return tree;
}

bool lp_ends_path(const LpProfile *profile, const LpContext *context)
{
    if (context->key.parent == LP_NONE)
        return true;
    const char *name = lp_function_name(profile, context->key.function);
    const char *caller =
        lp_function_name(profile, context_at(profile, context->key.parent)->key.function);
    /* In a stripped program, main is known only by its caller. In Rust, its name starts with the
       crate's, as in app::main. */
    return lp_equal(name, "main") || lp_equal(caller, "__libc_start_main") ||
           (lp_starts_with(caller, "std::rt::lang_start") && lp_contains(name, "::main"));
}

bool lp_is_nested(const LpProfile *profile, const LpContext *context)
{
    uint32_t function = context->key.function;
    while (context->key.parent != LP_NONE) {
        context = context_at(profile, context->key.parent);
        if (context->key.function == function)
            return true;
    }
    return false;
}

uint64_t lp_path_cost(const LpProfile *profile, const LpContext *context, uint64_t inclusive)
{
    uint32_t function = context->key.function, parent = context->key.parent;
    if (lp_profile_function(profile, function)->is_inner)
        return inclusive;
    if (lp_profile_function(profile, function)->kind == LP_LIBRARY)
        return lp_profile_metric(profile, context->self) + context->inner_instructions;
    if (lp_profile_function(profile, function)->is_inlined)
        return lp_is_nested(profile, context) ? 0 : inclusive;
    /* Under "(paths cut)", a function that calls itself is its own child. The parent's inclusive
       cost already includes the child's. */
    return parent != LP_NONE && context_at(profile, parent)->key.function == function ? 0
                                                                                      : inclusive;
}

static void add_path(LpTable *tree, const LpProfile *profile, const LpContext *context,
                     uint64_t cost, uint64_t measured, uint32_t most_frames)
{
    uint64_t calls = context->calls;
    uint32_t index = LP_NONE;
    LpPlace place = {0};
    for (uint32_t frames = 1;; frames++) {
        index = lp_add_branch(tree, index, context->key.function, place);
        lp_branch(tree, index)->calls += calls;
        lp_branch(tree, index)->inclusive += cost;
        lp_branch(tree, index)->measured += measured;
        if (frames == most_frames || lp_ends_path(profile, context))
            return;
        place = context->key.place;
        context = context_at(profile, context->key.parent);
    }
}

bool lp_step_to_caller(const LpProfile *profile, LpOwnLine *line)
{
    if (line->function == LP_NONE)
        return false;
    uint32_t index =
        line->makes_no_call ? line->context : context_at(profile, line->context)->key.parent;
    const LpContext *call = context_at(profile, index);
    if (lp_ends_path(profile, call) || context_at(profile, call->key.parent)->key.parent == LP_NONE)
        return false;
    *line = (LpOwnLine){context_at(profile, call->key.parent)->key.function, call->key.place,
                        .context = index};
    return true;
}

LpTable lp_bottom_up_tree(const LpProfile *profile, const bool *roots, uint32_t most_frames)
{
    LpTable tree = LP_TABLE_OF(LpBranch);
    uint64_t *inclusive = lp_inclusive_of_contexts(profile);
    LpProfile as_measured = lp_as_measured(profile);
    uint64_t *measured = lp_inclusive_of_contexts(&as_measured);
    for (uint32_t i = 0; i < profile->contexts.count; i++) {
        const LpContext *context = context_at(profile, i);
        if (!roots[context->key.function])
            continue;
        uint64_t cost = lp_path_cost(profile, context, inclusive[i]);
        if (cost || context->calls)
            add_path(&tree, profile, context, cost,
                     lp_path_cost(&as_measured, context, measured[i]), most_frames);
    }
    lp_free(measured);
    lp_free(inclusive);
    return tree;
}

uint32_t lp_link_tree(LpTable *tree, size_t offset)
{
    uint32_t *order = lp_largest_first(tree, offset), first_root = LP_NONE;
    LP_EACH (LpBranch, branch, tree)
        branch->first_child = LP_NONE;
    for (uint32_t i = tree->count; i--;) {
        LpBranch *branch = lp_branch(tree, order[i]);
        uint32_t parent = branch->key.parent;
        uint32_t *first = parent == LP_NONE ? &first_root : &lp_branch(tree, parent)->first_child;
        branch->next_sibling = *first;
        *first = order[i];
    }
    lp_free(order);
    return first_root;
}

uint32_t lp_next_branch(const LpTable *tree, uint32_t index, bool enter)
{
    const LpBranch *branch = lp_branch(tree, index);
    if (enter && branch->first_child != LP_NONE)
        return branch->first_child;
    while (branch->next_sibling == LP_NONE && branch->key.parent != LP_NONE)
        branch = lp_branch(tree, branch->key.parent);
    return branch->next_sibling;
}
