#include "engine/memo.h"

LpMemo lp_memos[1 << LP_MEMO_BITS] __attribute__((aligned(64)));

void lp_memos_forget(void)
{
    for (size_t i = 0; i < LP_LENGTH(lp_memos); i++)
        lp_memos[i].site = NULL;
}
