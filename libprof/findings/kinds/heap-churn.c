/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The allocator gives memory back to the kernel, and soon has to ask for it again. Each round costs
   two system calls, and a page fault for each page that is then touched. */
#include "common/advice/kinds.h"

const LpFindingKind lp_heap_churn = {
    .name = "heap-churn",
    .title = "The heap shrinks and grows again",
    .evidence = "{function} asked the kernel {wasteful} times for {size} "
                "that had been given back to it.",
    .remedy =
        "Use the buffers again, or raise both M_TRIM_THRESHOLD and M_MMAP_THRESHOLD with mallopt.",
    .rust_remedy = "Keep the buffers outside the loop, and use them again.",
    .variant = {"no-mallopt", "Keep the buffers, and use them again."},
    .is_mended_where_block_is_used = true,
    .is_mended_from_outside = true,
    .least_wasteful = 20,
    .least_percent = 50,
};

#ifdef LP_WITH_DETECTORS
#include <asm/unistd.h>

#include "collector/detection/detector.h"
#include "collector/engine/stacks.h"
#include "collector/estimate/pages.h"
#include "collector/estimate/pricing.h"

static uintptr_t heap_end; /* as brk last returned it */

/* The memory that one call path has given back and that has not been asked for again, with the time
   that it took to give it back. Freeing one object may shrink the heap from several paths. */
typedef struct {
    LpNode *node;
    uint64_t bytes, time;
} Returned;

static Returned returned[8];

/* A round begins with the first return after the heap has grown. */
static uint64_t rounds;
static bool is_shrinking;

/* Only pages that are touched fault. So in some rounds the memory is checked just before it is
   given back. These are the bytes that the latest such round checked, and those that were touched.
 */
static uint64_t checked_bytes, touched_bytes;

/* A page that memset has cleared looks untouched. These are the latest ranges that it cleared. */
static struct {
    uintptr_t start;
    uint64_t size;
} cleared[8];

/* glibc maps a block of this size by itself, whatever mallopt says. */
static const uint64_t highest_mmap_threshold = sizeof(long) == 4 ? 512 << 10 : 32 << 20;
static bool has_churned_huge_block;

static bool was_cleared(uintptr_t address)
{
    for (size_t i = 0; i < LP_LENGTH(cleared); i++)
        if (address - cleared[i].start < cleared[i].size)
            return true;
    return false;
}

static void note_cleared_range(const LpSample *call)
{
    static unsigned count;
    if (call->size >= LP_PAGE_SIZE && lp_row_finding(call->row, "cleared-twice") &&
        !(was_cleared(call->scanned) && was_cleared(call->scanned + (size_t)call->size - 1))) {
        cleared[count % LP_LENGTH(cleared)].start = call->scanned;
        cleared[count++ % LP_LENGTH(cleared)].size = call->size;
    }
}

static void check_touched_pages(uintptr_t start, size_t size)
{
    enum { ROUNDS_PER_CHECK = 64 };
    bool begins_round = !is_shrinking;
    is_shrinking = true;
    rounds += begins_round;
    bool is_power_of_two = !(rounds & (rounds - 1));
    if (!is_power_of_two && rounds % ROUNDS_PER_CHECK)
        return;
    if (begins_round)
        checked_bytes = touched_bytes = 0;
    size_t step = size / LP_SPOTS > LP_PAGE_SIZE ? size / LP_SPOTS : LP_PAGE_SIZE;
    for (uintptr_t spot = start; spot < start + size; spot += step) {
        checked_bytes += step;
        if (was_cleared(spot) || lp_is_in_use(spot - spot % LP_PAGE_SIZE, LP_PAGE_SIZE))
            touched_bytes += step;
    }
}

static void before_system_call(const LpSystemCall *call)
{
    uintptr_t start = call->arguments[0];
    bool shrinks_heap = call->number == __NR_brk && start && start < heap_end;
    if ((shrinks_heap || call->number == __NR_munmap) &&
        lp_row_finding(lp_row_of_routine(lp_running_node()->routine), lp_heap_churn.name))
        check_touched_pages(start, shrinks_heap ? heap_end - start : call->arguments[1]);
}

/* The allocator's header is sure to touch a page of each block, which the spots may miss. So this
   counts at least a page for each allocation since the heap last grew, up to the new bytes. */
static uint64_t time_of_page_faults(const LpNode *node, uint64_t bytes)
{
    static const LpNode *last_node;
    static uint64_t last_calls;
    uint64_t calls = lp_node_calls(node);
    uint64_t blocks = node == last_node && calls > last_calls ? calls - last_calls : 1;
    last_node = node;
    last_calls = calls;
    uint64_t headers = blocks < bytes / LP_PAGE_SIZE ? blocks * LP_PAGE_SIZE : bytes;
    uint64_t touched = checked_bytes ? lp_scaled(bytes, touched_bytes, checked_bytes) : 0;
    return lp_price_of_fresh_memory(touched > headers ? touched : headers);
}

/* Takes up to so many bytes off the list of returns, and says how many there were. */
static uint64_t regain(LpWatch *watch, uint64_t bytes)
{
    uint64_t regained = 0;
    for (Returned *entry = returned; entry < returned + LP_LENGTH(returned); entry++) {
        uint64_t part = bytes - regained < entry->bytes ? bytes - regained : entry->bytes;

        /* A node that is not awake gave the memory back before the last dump, in another profile.
         */
        if (!part || !entry->node->is_awake)
            continue;
        uint64_t time = lp_scaled(entry->time, part, entry->bytes);
        lp_note_further_saving(watch, &lp_heap_churn, entry->node, time);
        entry->bytes -= part;
        entry->time -= time;
        regained += part;
    }
    return regained;
}

static void note_growth(LpWatch *watch, uint64_t bytes, uint64_t time)
{
    is_shrinking = false;
    uint64_t regained = regain(watch, bytes);
    uint64_t fault_time = time_of_page_faults(watch->node, regained);
    if (!regained)
        return;
    lp_note_page_faults(watch, fault_time);
    has_churned_huge_block |= regained > highest_mmap_threshold;
    lp_note_waste(
        watch, &lp_heap_churn,
        (LpWaste){.saving = lp_scaled(time, regained, bytes) + fault_time, .amount = regained});
}

/* If the list is full, the entry with the fewest bytes makes room. */
static void note_return(LpNode *node, uint64_t bytes, uint64_t time)
{
    Returned *chosen = returned;
    for (Returned *entry = returned; entry < returned + LP_LENGTH(returned); entry++) {
        if (entry->node && !entry->node->is_awake)
            *entry = (Returned){0};
        if (chosen->node != node && (entry->node == node || entry->bytes < chosen->bytes))
            chosen = entry;
    }
    if (chosen->node != node)
        *chosen = (Returned){.node = node};
    chosen->bytes += bytes;
    chosen->time += time;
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

static bool mallopt_cannot_help(const LpWatch *watch)
{
    return watch->node->routine->is_of_musl || has_churned_huge_block;
}

/* Memory that is given back once, and then regained in many small steps, is no cycle. */
static bool has_too_few_rounds(const LpWatch *watch)
{
    enum { FEWEST_ROUNDS = 4 };
    (void)watch;
    return rounds < FEWEST_ROUNDS;
}

const LpDetector lp_heap_churn_detector = {
    .kind = &lp_heap_churn,
    .overhear_call = note_cleared_range,
    .before_system_call = before_system_call,
    .after_system_call = after_system_call,
    .is_needed = has_too_few_rounds,
    .needs_variant = mallopt_cannot_help,
};
#endif
