/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Builds trees from a profile's contexts. No function here is recursive, since a file may hold a
   tree of any depth. The caller clears each tree with lp_table_clear. */
#ifndef LP_CALL_TREE_H
#define LP_CALL_TREE_H

#include "common/profile/own_line.h"

/* A tree is a table of branches, in which a parent comes before its children. Costs are in the
   profile's metric. */
typedef struct {
    struct {
        uint32_t parent; /* LP_NONE for a root */
        uint32_t function;
        LpPlace place;
    } key;
    uint64_t calls, library_calls, self, inclusive;
    uint64_t measured; /* the inclusive cost as measured under Valgrind, for a wall profile */
    uint32_t depth;
    uint32_t first_child, next_sibling; /* set by lp_link_tree */
} LpBranch;

uint32_t lp_add_branch(LpTable *tree, uint32_t parent, uint32_t function, LpPlace place);

static inline LpBranch *lp_branch(const LpTable *tree, uint32_t index)
{
    return lp_table_at(tree, index);
}

/* Builds the tree of callees, in which all the calls from one parent to one function are merged.
   `roots` flags the functions to start from, or is NULL for the whole tree. */
LpTable lp_top_down_tree(const LpProfile *profile, const bool *roots);

/* Builds a tree of callers for each flagged function. A path runs up to main, or for at most
   `most_frames` frames. A branch's place is that of the call which its function makes. Its `calls`
   and `inclusive` are those of the flagged function when it is reached by that path. As in the
   summary, a library function's cost leaves out its callbacks. */
LpTable lp_bottom_up_tree(const LpProfile *profile, const bool *roots, uint32_t most_frames);

/* Links siblings, largest first by the member at `offset`. Returns the first root, or LP_NONE. */
uint32_t lp_link_tree(LpTable *tree, size_t offset);

/* Returns the next branch in reading order, or LP_NONE at the end of the tree. The children of
   branch `index` are skipped unless `enter` is true. */
uint32_t lp_next_branch(const LpTable *tree, uint32_t index, bool enter);

/* Returns the inclusive cost of each context. The caller frees the result. */
uint64_t *lp_inclusive_of_contexts(const LpProfile *profile);

/* Whether a path that is read towards the root ends at this context. A path ends at main, because
   main's callers are the same in every program. */
bool lp_ends_path(const LpProfile *profile, const LpContext *context);

/* Moves from a line to the call that led to its function. Returns false at the end of the path. */
bool lp_step_to_caller(const LpProfile *profile, LpOwnLine *line);

/* Whether one of the context's ancestors has the same function. This can happen to an inlined
   function, because the tool folds only the recursion of real functions. */
bool lp_is_nested(const LpProfile *profile, const LpContext *context);

/* Returns what a context adds to its function's cost, given the context's inclusive cost. That is
   the self cost for a library function, and 0 for a recursive call. */
uint64_t lp_path_cost(const LpProfile *profile, const LpContext *context, uint64_t inclusive);

#endif
