/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The calling-context tree: a node for each call site and callee under each context. */
#ifndef LP_TREE_H
#define LP_TREE_H

#include "engine/routine.h"

typedef struct LpNode {
    /* Where the callee's own calls go. This is the node itself, except that a recursive call folds
       into the ancestor with the same routine, and one past the limit into the routine's `cut`. */
    struct LpNode *context;
    LpRoutine *routine;
    uint64_t calls;
    uint64_t self_instructions;
    LpCost inclusive; /* of calls made while the routine was not already on the stack */
    uint64_t self_ns;

    struct LpNode *parent; /* NULL for a root */
    LpSite *site;          /* NULL for a root and for a routine's `cut` */
    struct LpNode *next_in_bucket;
    uint32_t depth : 31;
    uint32_t is_awake : 1;
    uint32_t export_index;
} LpNode;

/* Only a node that is awake may be given cost, so a dump need not look at the others. */
typedef struct {
    LpNode *process, *thread, *coroutine, *cut; /* the roots */
    LpNode **awake;                             /* parents first */
    uint32_t awake_count, count;
    uint32_t context_limit;
} LpTree;

extern LpTree lp_tree;

/* With `max_contexts` 0, the limit starts at LP_FEWEST_CONTEXTS and rises with each call site that
   is noted. So the tree's memory keeps in step with what Valgrind needs for the code itself. */
enum { LP_FEWEST_CONTEXTS = 150000, LP_CONTEXTS_PER_SITE = 64 };
void lp_tree_init(LpTexts *texts, uint32_t max_contexts);
void lp_tree_note_site(void);

/* Finds or adds the node for a call. Past the limit, the same call from any context of the caller
   shares one node, so the tree grows no further than the program's call graph. The node is
   awake. `context` must be made of routines that have frames on the running stack. */
LpNode *lp_tree_child(LpNode *context, LpSite *site, LpRoutine *routine);

/* Wakes the node and its ancestors. */
void lp_tree_wake(LpNode *node);

/* Whether any call that is still counted was made past the limit. */
bool lp_tree_is_cut(void);

/* Puts every node to sleep. Whoever still holds one must wake it or forget it. */
void lp_tree_zero(void);

#endif
