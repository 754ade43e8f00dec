/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The calling-context tree, which has a node for each call site and callee under each context. For
   example, if main calls parse and print, and both call strlen, then strlen has two nodes.

   A node is "awake" (active) if it may have been given cost since the counts were last zeroed. A
   dump visits only the awake nodes, and then marks them all inactive. A call wakes its node
   again. */
#ifndef LP_TREE_H
#define LP_TREE_H

#include "collector/engine/routine.h"

/* The probes count the events before this one in every run. */
#define LP_FIRST_OPTIONAL_EVENT (LP_LIBRARY_CALLS + 1)

typedef struct {
    uint64_t self;
    uint64_t inclusive; /* of the calls that were not recursive */
} LpTally;

/* The tree owns its nodes, and never frees or moves one. */
typedef struct LpNode {
    struct LpNode *parent; /* NULL for a root */
    LpSite *site;          /* NULL for a root and for a routine's `cut` */
    struct LpNode *next_in_bucket;
    uint32_t depth : 30;
    uint32_t is_early : 1; /* it is among the first LP_CONTEXTS_WITH_ALL_SITES nodes */
    uint32_t is_awake : 1;
    uint32_t export_index;
    int32_t countdown; /* how many calls pass before the sampler sees one; see frames.h */

    /* The parent of the nodes for the callee's own calls. Usually that is this node. For a
       recursive call it is the ancestor with the same routine. For a call past the context limit it
       is the routine's `cut`. */
    struct LpNode *context;
    LpRoutine *routine;

    /* A large program has a million nodes, so only the first lp_tree.event_count tallies are
       allocated. The self tally of LP_LIBRARY_CALLS counts the node's calls even if its routine is
       not a library function; lp_node_self corrects for that. */
    LpTally tallies[LP_EVENTS];
} LpNode;

/* Only an awake node may be charged, so a dump need not visit the others. */
typedef struct {
    LpNode *process, *thread, *coroutine, *cut; /* the roots */
    LpNode **awake; /* the awake nodes, with parents before their children */
    uint32_t awake_count, count;
    uint32_t context_limit;
    LpEvent main_event;   /* the event that the run's metric shows */
    uint32_t event_count; /* 1 + the number of the last event that the run counts */
} LpTree;

extern LpTree lp_tree;

/* If `max_contexts` is 0, the limit starts at LP_FEWEST_CONTEXTS, and rises with each call site
   that is noted. So the tree's memory grows in proportion to what Valgrind needs for the code
   itself. */
enum { LP_FEWEST_CONTEXTS = 150000, LP_CONTEXTS_PER_SITE = 64, LP_CONTEXTS_WITH_ALL_SITES = 20000 };
void lp_tree_init(LpTexts *texts, LpMetric metric, uint32_t max_contexts);
void lp_tree_note_site(void);

/* Finds or adds the node for a call, and wakes it. Past the context limit, the same call from every
   context of the caller shares one node, so the tree grows no larger than the program's call graph.
   Each routine on the path to `context` must have a frame on the running stack. */
LpNode *lp_tree_child(LpNode *context, LpSite *site, LpRoutine *routine);

/* Whether lp_tree_child would return one of the early nodes. */
bool lp_tree_has_early_child(const LpNode *context, const LpSite *site, const LpRoutine *routine);

/* The bytes that a node takes in this run. */
static inline size_t lp_node_size(void)
{
    return offsetof(LpNode, tallies) + lp_tree.event_count * sizeof(LpTally);
}

static inline uint64_t lp_node_calls(const LpNode *node)
{
    return node->tallies[LP_LIBRARY_CALLS].self;
}

LpCost lp_node_self(const LpNode *node);
LpCost lp_node_inclusive(const LpNode *node);

/* Whether the node has calls or self cost. */
bool lp_node_has_cost(const LpNode *node);

/* Wakes the node and its ancestors. */
void lp_tree_wake(LpNode *node);

/* Whether any call that is still counted was made past the limit. */
bool lp_tree_is_cut(void);

/* Zeroes the counts, and marks every node as not awake. Code that still holds a node must wake it
   before charging it, or forget it. */
void lp_tree_zero(void);

#endif
