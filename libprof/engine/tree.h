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
    uint32_t depth;
    uint32_t export_index;
} LpNode;

typedef struct {
    LpNode *process, *thread, *coroutine, *cut; /* the roots */
    LpNode **nodes;                             /* parents first */
    uint32_t count;
} LpTree;

extern LpTree lp_tree;

void lp_tree_init(LpTexts *texts, uint32_t max_contexts);

/* Finds or adds the node for a call. Past the limit, the same call from any context of the caller
   shares one node, so the tree grows no further than the program's call graph. */
LpNode *lp_tree_child(LpNode *context, LpSite *site, LpRoutine *routine);

/* Whether any call that is still counted was made past the limit. */
bool lp_tree_is_cut(void);

void lp_tree_zero(void);

#endif
