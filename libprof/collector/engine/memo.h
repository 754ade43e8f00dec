/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A cache from (site, context, target) to the node that the call enters. Each site remembers its
   own last call, and this cache serves the calls that differ from that one. */
#ifndef LP_MEMO_H
#define LP_MEMO_H

#include "collector/engine/frames.h"

typedef struct {
    LpSite *site;
    const LpNode *context;
    uintptr_t target;
    LpNode *node;
} LpMemo;

/* The entries are in pairs that share a cache line, with the newer entry first. */
typedef struct {
    LpMemo (*pairs)[2];
    uint32_t mask; /* 1 less than the number of pairs, which is a power of 2 */
} LpMemos;

extern LpMemos lp_memos;

/* A large program's cache is far larger than the CPU's. Nodes that were made together tend to run
   together, so the context's address chooses a window of the cache, and only the place within that
   window is hashed. The entries in use then lie on few pages. */
LP_HOT LpMemo *lp_memo_pair(const LpSite *site, const LpNode *context, uintptr_t target)
{
    enum { WINDOW_BITS = 9, NODE_BYTES_PER_PAIR = 32 };
    uint32_t window = (uint32_t)((uintptr_t)context / NODE_BYTES_PER_PAIR);
    uint32_t place = (uint32_t)((uintptr_t)site * 5 + target) * 0x9e3779b1U >> (32 - WINDOW_BITS);
    return lp_memos.pairs[(window + place) & lp_memos.mask];
}

/* Returns the cached node, or NULL. */
LP_HOT LpNode *lp_recall(const LpSite *site, const LpNode *context, uintptr_t target)
{
    const LpMemo *pair = lp_memo_pair(site, context, target);
    for (const LpMemo *memo = pair; memo < pair + 2; memo++)
        if (memo->site == site && memo->context == context && memo->target == target)
            return memo->node;
    return NULL;
}

/* Adds an entry. A site may remember a call only if it was passed to lp_remember or returned by
   lp_recall. */
void lp_remember(LpMemo memo);

/* Empties this cache, and makes each site forget its last call. The time that it takes is
   proportional to what they hold. Call it when an address comes to hold other code, or when the
   tree is zeroed. */
void lp_memos_forget(void);

#endif
