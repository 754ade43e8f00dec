/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Memory is filled with zeros that holds only zeros already. It is fresh from the kernel or from
   calloc, or the program has not used it since it was last cleared.

   Every byte is checked, because a program that wipes a short secret from a large buffer must not
   be told that the buffer was clear. */
#include "common/advice/kinds.h"

const LpFindingKind lp_cleared_twice = {
    .name = "cleared-twice",
    .title = "Memory cleared twice",
    .evidence = "{calls}; {samples} cleared {size} that held only zeros already.",
    .remedy = "For new memory, use calloc alone. Otherwise clear only the part that was used.",
    .cxx_remedy = "Reserve the room without filling it, or clear only the part that was used.",
    .rust_remedy = "Use Vec::with_capacity, or clear only the part that was used.",
    .is_common_in_libraries = true,
    .least_wasteful = 1,
    .least_percent = 50,
    .is_sampled = true,
};

#ifdef LP_WITH_DETECTORS
#include <asm/unistd.h>

#include "collector/detection/detector.h"
#include "collector/engine/guest.h"

enum { LEAST_SIZE = 1024, LARGE_SIZE = 64 << 10 }; /* in bytes */

/* Clearing a large, fresh block costs mostly page faults. If the program goes on to use the pages,
   then leaving out the memset would only postpone those faults. So such a block is checked again
   when it is unmapped, or when a profile is made. If it is in use, the finding is withdrawn. */
typedef struct {
    const LpNode *node; /* the path that cleared it; NULL if this entry is free */
    uintptr_t start;
    size_t size;
    bool is_cleared_again; /* so the page faults are not the main cost */
} LargeBlock;

static LargeBlock large_blocks[16];

static bool is_used_after_all(const LargeBlock *block)
{
    enum { MOST_PAGES_IN_USE = LP_SPOTS / 4 };
    return !block->is_cleared_again &&
           lp_has_more_in_use(block->start, block->size, LP_GUEST_PAGE, MOST_PAGES_IN_USE);
}

static void recheck_and_forget(LargeBlock *block)
{
    LpWatch *watch = block->node ? lp_find_watch(block->node) : NULL;
    if (watch && is_used_after_all(block))
        lp_rule_out(watch, &lp_cleared_twice, true);
    block->node = NULL;
}

/* If no entry is free, the smallest block is replaced, since its finding matters least. */
static void remember_large_block(const LpSample *call)
{
    LargeBlock *entry = large_blocks;
    for (LargeBlock *block = large_blocks; block < large_blocks + LP_LENGTH(large_blocks);
         block++) {
        if (block->node == call->node && block->start == call->scanned) {
            block->is_cleared_again = true;
            return;
        }
        if (entry->node && (!block->node || block->size < entry->size))
            entry = block;
    }
    recheck_and_forget(entry);
    *entry = (LargeBlock){call->node, call->scanned, (size_t)call->size, false};
}

static void recheck_blocks_being_unmapped(const LpSystemCall *call)
{
    if (call->number != __NR_munmap && call->number != __NR_mremap)
        return;
    for (size_t i = 0; i < LP_LENGTH(large_blocks); i++)
        if (large_blocks[i].start - call->arguments[0] < call->arguments[1])
            recheck_and_forget(&large_blocks[i]);
}

static bool has_block_in_use(const LpWatch *watch)
{
    for (size_t i = 0; i < LP_LENGTH(large_blocks); i++)
        if (large_blocks[i].node == watch->node && is_used_after_all(&large_blocks[i]))
            return true;
    return false;
}

typedef struct {
    bool was_clear;
} State;

static void before_call(void *state, const LpSample *call)
{
    int fill_byte = LP_FIND_ARGUMENT(call->row, LP_ARG_INT); /* bzero has none */
    bool writes_zeros = fill_byte == LP_NO_ARGUMENT || !(uint8_t)call->arguments[fill_byte];
    ((State *)state)->was_clear = writes_zeros && call->size >= LEAST_SIZE &&
                                  !lp_is_in_use(call->scanned, (size_t)call->size);
}

static LpVerdict judge_call(void *state, const LpSample *call, const LpSample *previous)
{
    (void)previous;
    if (!((State *)state)->was_clear)
        return (LpVerdict){0};
    if (call->size >= LARGE_SIZE)
        remember_large_block(call);
    return (LpVerdict){.waste = {.saving = lp_avoidable_time(call), .amount = call->size}};
}

const LpDetector lp_cleared_twice_detector = {
    .kind = &lp_cleared_twice,
    .state_size = sizeof(State),
    .before_call = before_call,
    .judge_call = judge_call,
    .least_size_of_first_call = LARGE_SIZE,
    .before_system_call = recheck_blocks_being_unmapped,
    .is_needed = has_block_in_use,
};
#endif
