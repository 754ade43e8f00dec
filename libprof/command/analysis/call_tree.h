/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Trees drawn from a profile's contexts. Nothing here recurses: a file may be of any depth.
   The caller clears each tree with lp_table_clear. */
#ifndef LP_CALL_TREE_H
#define LP_CALL_TREE_H

#include "common/profile/own_line.h"

/* A tree is a table of these, parents first. Costs are in the profile's metric. */
typedef struct {
    struct {
        uint32_t parent; /* LP_NONE for a root */
        uint32_t function;
        LpPlace place;
    } key;
    uint64_t calls, library_calls, self, inclusive;
    uint64_t measured; /* what `inclusive` is in wall time under Valgrind */
    uint32_t depth;
    uint32_t first_child, next_sibling; /* set by lp_link_tree */
} LpBranch;

uint32_t lp_add_branch(LpTable *tree, uint32_t parent, uint32_t function, LpPlace place);

static inline LpBranch *lp_branch(const LpTable *tree, uint32_t index)
{
    return lp_table_at(tree, index);
}

/* The contexts, with the calls of one function from one parent merged. `roots`, unless it is NULL,
   flags the functions to start from. */
LpTable lp_top_down_tree(const LpProfile *profile, const bool *roots);

/* The paths that lead to the flagged functions, from each up to main and of at most `most_frames`.
   A place is the call in that frame. `calls` and `inclusive` are the root's, over that path; a
   library function's cost leaves out its callbacks, as the summary's does. */
LpTable lp_bottom_up_tree(const LpProfile *profile, const bool *roots, uint32_t most_frames);

/* Links siblings, largest first by the member at `offset`. Returns the first root, or LP_NONE. */
uint32_t lp_link_tree(LpTable *tree, size_t offset);

/* The next branch in reading order, entering this one or not. LP_NONE ends the tree. */
uint32_t lp_next_branch(const LpTable *tree, uint32_t index, bool enter);

/* Each context's cost with all that lies under it. The caller frees the result. */
uint64_t *lp_inclusive_of_contexts(const LpProfile *profile);

/* Whether a path read towards the root ends here. It ends at main, whose callers are the same in
 * every program. */
bool lp_ends_path(const LpProfile *profile, const LpContext *context);

/* Moves from a line to the call that led to its function. Returns false at the end of the path. */
bool lp_step_to_caller(const LpProfile *profile, LpOwnLine *line);

/* Whether a context lies under another of its function. An inlined function's can, because the tool
 * folds only the recursion of real ones. */
bool lp_is_nested(const LpProfile *profile, const LpContext *context);

/* What a context adds to the cost of its function's paths, given its inclusive cost. */
uint64_t lp_path_cost(const LpProfile *profile, const LpContext *context, uint64_t inclusive);

#endif
