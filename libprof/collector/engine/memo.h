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
    unsigned shift; /* 32 less the base-2 logarithm of the number of pairs */
} LpMemos;

extern LpMemos lp_memos;

LP_HOT LpMemo *lp_memo_pair(const LpSite *site, const LpNode *context, uintptr_t target)
{
    uint32_t mixed = (uint32_t)((uintptr_t)site * 5 + (uintptr_t)context + target);
    return lp_memos.pairs[mixed * 0x9e3779b1U >> lp_memos.shift];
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
