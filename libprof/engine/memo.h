/* Recent answers to "which node does this call enter?", for calls that miss their site's own. */
#ifndef LP_MEMO_H
#define LP_MEMO_H

#include "engine/frames.h"

enum { LP_MEMO_BITS = 14 };

typedef struct {
    const LpSite *site;
    const LpNode *context;
    uintptr_t target;
    LpNode *node;
} LpMemo;

extern LpMemo lp_memos[1 << LP_MEMO_BITS];

LP_HOT LpMemo *lp_memo_for(const LpSite *site, const LpNode *context, uintptr_t target)
{
    uint32_t mixed = (uint32_t)((uintptr_t)site * 5 + (uintptr_t)context + target);
    return &lp_memos[mixed * 0x9e3779b1U >> (32 - LP_MEMO_BITS)];
}

LP_HOT bool lp_memo_holds(const LpMemo *memo, const LpSite *site, const LpNode *context,
                          uintptr_t target)
{
    return memo->site == site && memo->context == context && memo->target == target;
}

/* To be called when an address comes to mean other code. Sites' own caches are the caller's job. */
void lp_memos_forget(void);

#endif
