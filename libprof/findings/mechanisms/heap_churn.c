/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The allocator gives memory back to the kernel, and soon has to ask for it again. */
#include <asm/unistd.h>

#include "estimate/pages.h"
#include "estimate/pricing.h"
#include "findings/mechanism.h"

static uintptr_t heap_end;

/* The latest return of memory, as far as it has not been taken again. */
static struct {
    LpNode *node;
    uint64_t bytes, time;
} returned;

/* Only pages that are touched fault. That is certain of one for each block, which has its header.
 */
static uint64_t time_of_faults(const LpNode *node, uint64_t bytes)
{
    static const LpNode *last_node;
    static uint64_t last_calls;
    uint64_t calls = lp_node_calls(node);
    uint64_t blocks = node == last_node && calls > last_calls ? calls - last_calls : 1;
    last_node = node;
    last_calls = calls;
    return lp_price_of_fresh_memory(blocks < bytes / LP_PAGE_SIZE ? blocks * LP_PAGE_SIZE : bytes);
}

static void note_growth(LpWatch *watch, uint64_t bytes, uint64_t time)
{
    uint64_t again = bytes < returned.bytes ? bytes : returned.bytes;
    uint64_t faults = time_of_faults(watch->node, again);
    if (!again || !returned.node->is_awake)
        return;
    watch->system_time += faults;
    uint64_t time_to_return = lp_part_of(returned.time, again, returned.bytes);
    lp_note_waste(watch, LP_HEAP_CHURN,
                  (LpWaste){lp_part_of(time, again, bytes) + faults, again, NULL});
    lp_note_further_saving(watch, LP_HEAP_CHURN, returned.node, time_to_return);
    returned.bytes -= again;
    returned.time -= time_to_return;
}

static void note_return(LpNode *node, uint64_t bytes, uint64_t time)
{
    if (node != returned.node)
        returned.bytes = returned.time = 0;
    returned.node = node;
    returned.bytes += bytes;
    returned.time += time;
}

static void end(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    uintptr_t old_end = heap_end;
    if (call->number == __NR_brk)
        heap_end = call->result;
    if (call->error || !lp_is_examined_for(watch->known, LP_HEAP_CHURN))
        return;
    if (call->number == __NR_mmap)
        note_growth(watch, call->arguments[1], time);
    else if (call->number == __NR_munmap)
        note_return(watch->node, call->arguments[1], time);
    else if (old_end && heap_end > old_end)
        note_growth(watch, heap_end - old_end, time);
    else if (heap_end < old_end)
        note_return(watch->node, old_end - heap_end, time);
}

const LpSystemMechanism lp_heap_churn = {.end = end};
