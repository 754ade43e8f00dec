/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/estimate/memory.h"

#include <asm/unistd.h>

#include "collector/estimate/pricing.h"

enum { BOTH_MARKS = LP_LINE_READABLE | LP_LINE_WRITABLE };

static LpCache cache;
static LpPages pages;
static LpPay *pay;
static uintptr_t heap_end;

static struct {
    uintptr_t lowest, size, first_sp, deepest;
} stack;

void lp_memory_model_start(uint8_t *line_states, LpFindFileMapping *find_file_mapping, LpPay *payer)
{
    cache.states = line_states;
    pages = lp_new_pages(find_file_mapping);
    pay = payer;
}

void lp_memory_model_set_stack(uintptr_t lowest, uintptr_t sp, uintptr_t highest)
{
    stack = (__typeof__(stack)){lowest, highest - lowest + 1, sp, sp};
}

const uint8_t *lp_state_of_line(uintptr_t address)
{
    return lp_line_state(&cache, address);
}

static bool faults(uintptr_t address, bool writes)
{
    static const LpPrice prices[] = {[LP_READ_FAULT] = LP_PRICE_READ_FAULT,
                                     [LP_FILE_FAULT] = LP_PRICE_FILE_FAULT,
                                     [LP_WRITE_FAULT] = LP_PRICE_WRITE_FAULT};
    LpFault fault = lp_pages_use(&pages, address, writes);
    if (fault)
        pay(prices[fault], 1);
    return fault;
}

static bool is_on_stack(uintptr_t address)
{
    return address - stack.lowest < stack.size;
}

/* Few accesses to the stack are simulated, so each one that is simulated counts as a write. */
static void access_stack(uintptr_t address)
{
    *lp_line_state(&cache, address) |= BOTH_MARKS;
    if (address < stack.first_sp)
        faults(address - stack.first_sp % LP_PAGE_SIZE, true);
    if (address < stack.deepest)
        stack.deepest = address;
}

void lp_access_memory(uintptr_t address, unsigned how)
{
    if (is_on_stack(address)) {
        access_stack(address);
        return;
    }
    bool stores = how & LP_ACCESS_STORES;
    if (how & LP_ACCESS_LOADS_FIRST)
        faults(address, false);
    bool is_fresh = faults(address, stores);
    LpMiss miss = lp_cache_use(&cache, address, stores ? BOTH_MARKS : LP_LINE_READABLE);
    if (!miss || is_fresh)
        return;
    bool waits =
        how & LP_ACCESS_FETCHES || (how & LP_ACCESS_LOADS && !lp_cache_foresees(&cache, address));
    LpPrice wait = miss == LP_NEAR_MISS ? LP_PRICE_NEAR_MISS : LP_PRICE_FAR_MISS;
    pay(waits ? wait : LP_PRICE_PREFETCH, 1);
}

void lp_kernel_writes_memory(uintptr_t start, uintptr_t size)
{
    for (uintptr_t at = start; at - start < size; at = (at | (LP_LINE_SIZE - 1)) + 1) {
        if (*lp_line_state(&cache, at) & LP_LINE_WRITABLE)
            continue;
        if (is_on_stack(at)) {
            access_stack(at);
        } else {
            faults(at, true);
            lp_cache_use(&cache, at, BOTH_MARKS);
        }
    }
}

static uintptr_t whole_pages(uintptr_t size)
{
    return (size + LP_PAGE_SIZE - 1) & ~(uintptr_t)(LP_PAGE_SIZE - 1);
}

static void unmark_page(uintptr_t address)
{
    lp_cache_unmark(&cache, address, LP_PAGE_SIZE);
}

static void unmap(uintptr_t start, uintptr_t size)
{
    uint64_t written = lp_pages_unmap(&pages, start, size, unmark_page);
    if (written)
        pay(LP_PRICE_UNMAPPED_PAGE, written);
}

static void map(uintptr_t start, uintptr_t size, uintptr_t protection, uintptr_t flags)
{
    enum { WRITABLE = 2, PRIVATE = 2, POPULATE = 0x8000 };
    unmap(start, size);
    for (uintptr_t offset = 0; flags & POPULATE && protection && offset < size;
         offset += LP_PAGE_SIZE)
        faults(start + offset, protection & WRITABLE && flags & PRIVATE);
}

static void remap(uintptr_t from, uintptr_t old_size, uintptr_t to, uintptr_t new_size)
{
    if (new_size < old_size)
        unmap(from + new_size, old_size - new_size);
    if (to != from)
        unmap(to, new_size);
    lp_pages_move(&pages, from, to, old_size, unmark_page);
}

static void move_heap_end(uintptr_t end)
{
    if (end < heap_end)
        unmap(end, heap_end - end);
    heap_end = end;
}

static void share_with_child(bool is_child)
{
    lp_pages_fork(&pages, is_child);
    lp_cache_unmark_all(&cache);
    lp_cache_unmark(&cache, stack.deepest, stack.first_sp - stack.deepest);
}

void lp_memory_model_follow(const LpSystemCall *call)
{
    enum { DONT_NEED = 4, REMOVE = 9 };
    const uintptr_t *arguments = call->arguments, size = whole_pages(arguments[1]);
    if (call->error)
        return;
    if (call->number == __NR_mmap)
        map(call->result, size, arguments[2], arguments[3]);
    else if (call->number == __NR_munmap || (call->number == __NR_madvise &&
                                             (arguments[2] == DONT_NEED || arguments[2] == REMOVE)))
        unmap(arguments[0], size);
    else if (call->number == __NR_mremap)
        remap(arguments[0], size, call->result, whole_pages(arguments[2]));
    else if (call->number == __NR_brk)
        move_heap_end(whole_pages(call->result));
    else if (lp_is_fork(call))
        share_with_child(!call->result);
}
