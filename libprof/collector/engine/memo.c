/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/engine/memo.h"

/* The cache doubles whenever it has been given an entry for every other pair. So a small program
   touches and clears few of its pages. */
enum { FEWEST_PAIRS = 1 << 8, MOST_PAIRS = 1 << 18, CACHE_LINE = 64 };

static LpMemo pairs[MOST_PAIRS][2] __attribute__((aligned(CACHE_LINE)));

LpMemos lp_memos = {pairs, FEWEST_PAIRS - 1};

typedef struct {
    LpSite *key;
} CachingSite;

static LpTable caching_sites = LP_TABLE_OF(CachingSite);

static uint32_t entries_since_growth;

static uint32_t pair_count(void)
{
    return lp_memos.mask + 1;
}

void lp_remember(LpMemo memo)
{
    LP_ASSERT(memo.node->is_awake);
    if (!memo.site->context)
        lp_table_add(&caching_sites, &memo.site);
    if (pair_count() < LP_LENGTH(pairs) && ++entries_since_growth > pair_count() / 2) {
        lp_memos.mask += pair_count();
        entries_since_growth = 0;
    }
    LpMemo *pair = lp_memo_pair(memo.site, memo.context, memo.target);
    pair[1] = pair[0];
    pair[0] = memo;
}

void lp_memos_forget(void)
{
    for (uint32_t i = 0; i < pair_count(); i++)
        pairs[i][0].site = pairs[i][1].site = NULL;
    lp_memos.mask = FEWEST_PAIRS - 1;
    entries_since_growth = 0;
    LP_EACH (CachingSite, site, &caching_sites)
        site->key->context = NULL;
    lp_table_clear(&caching_sites);
}
