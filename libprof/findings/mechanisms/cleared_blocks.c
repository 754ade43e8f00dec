/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "findings/mechanisms/cleared_blocks.h"

#include <asm/unistd.h>

#include "engine/guest.h"
#include "findings/guest_data.h"
#include "findings/mechanism.h"

enum { MOST_PAGES_IN_USE = LP_SPOTS / 4 };

typedef struct {
    const LpNode *node; /* NULL for a free place */
    uintptr_t start;
    size_t size;
    bool is_cleared_again;
} Block;

static Block blocks[16];

static void settle(Block *block)
{
    LpWatch *watch = block->node ? lp_find_watch(block->node) : NULL;
    if (watch && !block->is_cleared_again &&
        lp_has_more_in_use(block->start, block->size, LP_GUEST_PAGE, MOST_PAGES_IN_USE))
        lp_rule_out(watch, LP_CLEARED_TWICE, true);
    block->node = NULL;
}

/* The smallest block gives way, since its finding matters least. */
void lp_remember_cleared_block(const LpSample *call)
{
    Block *place = blocks;
    for (Block *block = blocks; block < blocks + LP_LENGTH(blocks); block++) {
        if (block->node == call->node && block->start == call->data) {
            block->is_cleared_again = true;
            return;
        }
        if (place->node && (!block->node || block->size < place->size))
            place = block;
    }
    settle(place);
    *place = (Block){call->node, call->data, (size_t)call->size, false};
}

static void settle_unmapped(const LpSystemCall *call)
{
    if (call->number != __NR_munmap && call->number != __NR_mremap)
        return;
    for (Block *block = blocks; block < blocks + LP_LENGTH(blocks); block++)
        if (block->start - call->arguments[0] < call->arguments[1])
            settle(block);
}

static void settle_all(void)
{
    for (Block *block = blocks; block < blocks + LP_LENGTH(blocks); block++)
        settle(block);
}

const LpSystemMechanism lp_cleared_blocks = {.begin = settle_unmapped, .finish = settle_all};
