/* The cache and the pages together, as instrumented code and system calls drive them. */
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include "collector/estimate/memory.h"
#include "property.h"

enum { MIB = 1 << 20, PAGES = MIB / LP_PAGE_SIZE, LINES = MIB / LP_LINE_SIZE };

static uint64_t paid[LP_PRICES];

static void pay(LpPrice price, uint64_t count)
{
    paid[price] += count;
}

static bool find_no_file(uintptr_t address, uintptr_t *first, uintptr_t *last)
{
    *first = *last = address;
    return false;
}

#define REQUIRE_PAID(...)                                                                          \
    do {                                                                                           \
        REQUIRE(!memcmp(paid, (uint64_t[LP_PRICES]){__VA_ARGS__}, sizeof paid));                   \
        memset(paid, 0, sizeof paid);                                                              \
    } while (0)

static void sweep(uintptr_t start, uintptr_t size, unsigned how)
{
    uint8_t mark = how & LP_ACCESS_STORES ? LP_LINE_WRITABLE : LP_LINE_READABLE;
    for (uintptr_t at = start; at < start + size; at += LP_LINE_SIZE / 2)
        if (!(*lp_state_of_line(at) & mark))
            lp_access_memory(at, how);
}

#define FOLLOW(name, returned, ...)                                                                \
    lp_memory_model_follow(&(LpSystemCall){                                                        \
        SYS_##name, {__VA_ARGS__}, lp_system_call_type(SYS_##name, 0), .result = (returned)})

static void reads_and_writes(void)
{
    sweep(0, 4 * MIB, LP_ACCESS_STORES);
    REQUIRE_PAID([LP_PRICE_WRITE_FAULT] = 4 * PAGES, [LP_PRICE_PREFETCH] = 4 * (LINES - PAGES));
    sweep(0, MIB, LP_ACCESS_LOADS);
    REQUIRE_PAID([LP_PRICE_NEAR_MISS] = 3 * PAGES, [LP_PRICE_PREFETCH] = LINES - 3 * PAGES);
    sweep(MIB, 10 * LP_LINE_SIZE, LP_ACCESS_FETCHES);
    REQUIRE_PAID([LP_PRICE_NEAR_MISS] = 10);
    sweep(5 * MIB, 1, LP_ACCESS_LOADS | LP_ACCESS_STORES);
    REQUIRE_PAID([LP_PRICE_WRITE_FAULT] = 1);
    sweep(6 * MIB, 1, LP_ACCESS_LOADS | LP_ACCESS_STORES | LP_ACCESS_LOADS_FIRST);
    REQUIRE_PAID([LP_PRICE_READ_FAULT] = 1, [LP_PRICE_WRITE_FAULT] = 1);
}

static void old_data_comes_from_memory(void)
{
    enum { AT = 256 * MIB };
    sweep(AT, 12 * MIB, LP_ACCESS_STORES);
    memset(paid, 0, sizeof paid);
    sweep(AT, MIB, LP_ACCESS_LOADS);
    REQUIRE_PAID([LP_PRICE_FAR_MISS] = 3 * PAGES, [LP_PRICE_PREFETCH] = LINES - 3 * PAGES);
}

/* The lines stay in the cache throughout, which must hide no fault. */
static void mappings(void)
{
    enum { AT = 16 * MIB, ELSEWHERE = 32 * MIB, SIZE = 8 * LP_PAGE_SIZE };
    lp_kernel_writes_memory(AT + 1, SIZE - 1);
    sweep(AT, SIZE, LP_ACCESS_LOADS);
    REQUIRE_PAID([LP_PRICE_WRITE_FAULT] = 8);
    FOLLOW(madvise, 0, AT, SIZE, MADV_WILLNEED);
    FOLLOW(madvise, 0, AT, 1, MADV_DONTNEED);
    sweep(AT, SIZE, LP_ACCESS_STORES);
    REQUIRE_PAID([LP_PRICE_UNMAPPED_PAGE] = 1, [LP_PRICE_WRITE_FAULT] = 1);
    FOLLOW(clone, 77, 0);
    sweep(AT, SIZE, LP_ACCESS_STORES);
    REQUIRE_PAID([LP_PRICE_WRITE_FAULT] = 8);
    FOLLOW(mremap, ELSEWHERE, AT, SIZE, SIZE / 2);
    lp_kernel_writes_memory(ELSEWHERE, SIZE / 2);
    REQUIRE_PAID([LP_PRICE_UNMAPPED_PAGE] = 4);
    FOLLOW(brk, AT + SIZE, 0);
    sweep(AT, SIZE, LP_ACCESS_STORES);
    FOLLOW(brk, AT + 1, AT + 1);
    REQUIRE_PAID([LP_PRICE_WRITE_FAULT] = 8, [LP_PRICE_UNMAPPED_PAGE] = 7);
    FOLLOW(munmap, 0, AT, SIZE);
    FOLLOW(mmap, AT, 0, SIZE, PROT_WRITE, MAP_PRIVATE | MAP_POPULATE);
    REQUIRE_PAID([LP_PRICE_UNMAPPED_PAGE] = 1, [LP_PRICE_WRITE_FAULT] = 8);
    sweep(AT, SIZE, LP_ACCESS_STORES);
    REQUIRE_PAID(0);
}

static void the_stack_costs_the_same_wherever_it_starts(void)
{
    enum { DEPTH = 10 * LP_PAGE_SIZE - 200 };
    uintptr_t lowest = (64 + (uintptr_t)property_seed) * MIB;
    uintptr_t sp = lowest + MIB / 2 + 16 * random_below(1000);
    lp_memory_model_set_stack(lowest, sp, lowest + MIB - 1);
    sweep(sp - DEPTH, DEPTH + MIB / 4, LP_ACCESS_LOADS);
    REQUIRE_PAID([LP_PRICE_WRITE_FAULT] = 10);
}

int main(void)
{
    uint8_t *states = calloc(LP_LINE_STATES, 1);
    lp_memory_model_start(states, find_no_file, pay);
    reads_and_writes();
    old_data_comes_from_memory();
    mappings();
    for_seeds(50, the_stack_costs_the_same_wherever_it_starts);
    free(states);
}
