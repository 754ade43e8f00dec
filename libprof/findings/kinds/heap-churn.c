/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The allocator gives memory back to the kernel, and soon has to ask for it again. Each round costs
   two system calls, and a page fault for each page that is then touched. */
#include "common/advice/kinds.h"

const LpFindingKind lp_heap_churn = {
    .name = "heap-churn",
    .title = "The heap shrinks and grows again",
    .evidence = "{function} asked the kernel {wasteful} times for {size} "
                "that had been given back to it.",
    .remedy = "Keep the buffers and use them again, or raise M_TRIM_THRESHOLD with mallopt.",
    .rust_remedy = "Keep the buffers outside the loop, and use them again.",
    .least_wasteful = 20,
    .least_percent = 50,
};

#ifdef LP_WITH_DETECTORS
#include <asm/unistd.h>

#include "collector/detection/detector.h"
#include "collector/estimate/pages.h"
#include "collector/estimate/pricing.h"

static uintptr_t heap_end; /* as brk last returned it */

/* The latest call path to give memory back, with the bytes that have not been asked for again, and
   the time that it took to give those back. */
static struct {
    LpNode *node;
    uint64_t bytes, time;
} returned;

/* Only pages that are touched fault. The one page that is sure to be touched in each block is the
   one with the allocator's header. So this counts a page for each allocation since the heap last
   grew, up to the new bytes. */
static uint64_t time_of_page_faults(const LpNode *node, uint64_t bytes)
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
    uint64_t regained = bytes < returned.bytes ? bytes : returned.bytes;
    uint64_t fault_time = time_of_page_faults(watch->node, regained);

    /* A node that is not awake gave the memory back before the last dump, in another profile. */
    if (!regained || !returned.node->is_awake)
        return;
    watch->system_time += fault_time;
    uint64_t time_to_return = lp_scaled(returned.time, regained, returned.bytes);
    lp_note_waste(
        watch, &lp_heap_churn,
        (LpWaste){.saving = lp_scaled(time, regained, bytes) + fault_time, .amount = regained});
    lp_note_further_saving(watch, &lp_heap_churn, returned.node, time_to_return);
    returned.bytes -= regained;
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

static void after_system_call(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    uintptr_t old_end = heap_end;
    if (call->number == __NR_brk)
        heap_end = call->result;
    if (call->error || !lp_row_finding(watch->row, lp_heap_churn.name))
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

const LpDetector lp_heap_churn_detector = {
    .kind = &lp_heap_churn,
    .after_system_call = after_system_call,
};
#endif
