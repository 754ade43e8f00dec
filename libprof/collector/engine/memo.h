/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Recent answers to "which node does this call enter?", for calls that miss their site's own. */
#ifndef LP_MEMO_H
#define LP_MEMO_H

#include "collector/engine/frames.h"

typedef struct {
    LpSite *site;
    const LpNode *context;
    uintptr_t target;
    LpNode *node;
} LpMemo;

/* Two answers share a cache line, the newer first. */
typedef struct {
    LpMemo (*pairs)[2];
    unsigned shift; /* 32 less the logarithm of their number */
} LpMemos;

extern LpMemos lp_memos;

LP_HOT LpMemo *lp_memo_pair(const LpSite *site, const LpNode *context, uintptr_t target)
{
    uint32_t mixed = (uint32_t)((uintptr_t)site * 5 + (uintptr_t)context + target);
    return lp_memos.pairs[mixed * 0x9e3779b1U >> lp_memos.shift];
}

/* Returns NULL if the answer is not at hand. */
LP_HOT LpNode *lp_recall(const LpSite *site, const LpNode *context, uintptr_t target)
{
    const LpMemo *pair = lp_memo_pair(site, context, target);
    for (const LpMemo *memo = pair; memo < pair + 2; memo++)
        if (memo->site == site && memo->context == context && memo->target == target)
            return memo->node;
    return NULL;
}

/* A site may cache only an answer that was remembered here, or recalled. */
void lp_remember(LpMemo memo);

/* Empties this cache and the sites' own, at a cost in step with what they hold. To be called when
   an address comes to mean other code, or nodes go to sleep. */
void lp_memos_forget(void);

#endif
