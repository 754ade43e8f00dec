/* The cache and its prefetcher, on patterns whose misses are known. */
#include "collector/estimate/cache.h"
#include "collector/estimate/pages.h"
#include "property.h"

static LpCache cache;

static void start(void)
{
    for (uint32_t i = 0; i < cache.count; i++)
        cache.states[cache.lines[i]] = 0;
    for (uint32_t i = 0; i < LP_OUTER_LINES; i++)
        cache.states[cache.outer_lines[i]] = 0;
    cache = (LpCache){.states = cache.states};
}

static bool misses(uintptr_t address)
{
    return lp_cache_use(&cache, address, LP_LINE_READABLE);
}

static unsigned sweep(uintptr_t from, unsigned count, unsigned stride)
{
    unsigned sum = 0;
    for (unsigned i = 0; i < count; i++)
        sum += misses(from + (uintptr_t)i * stride);
    return sum;
}

/* Whatever the stride, since no two lines compete for a place. */
static void what_fits_misses_once(void)
{
    start();
    uintptr_t from = random_below(1 << 20);
    unsigned stride = LP_LINE_SIZE << random_below(11);
    REQUIRE(sweep(from, LP_CACHE_LINES, stride) == LP_CACHE_LINES);
    REQUIRE(sweep(from, LP_CACHE_LINES, stride) == 0);
}

static void a_line_has_64_bytes(void)
{
    start();
    REQUIRE(sweep(0, 6400, 1) == 100);
}

static void a_larger_cycle_always_misses(void)
{
    start();
    for (int pass = 0; pass < 3; pass++)
        REQUIRE(sweep(0, 2 * LP_CACHE_LINES, LP_LINE_SIZE) == 2 * LP_CACHE_LINES);
}

static void the_outer_cache_serves_what_fits_in_it(void)
{
    for (unsigned lines = LP_OUTER_LINES; lines <= LP_OUTER_LINES + 1; lines++) {
        start();
        sweep(0, lines, LP_LINE_SIZE);
        for (uintptr_t line = 0; line < lines; line++)
            REQUIRE(lp_cache_use(&cache, line * LP_LINE_SIZE, LP_LINE_READABLE) ==
                    (lines == LP_OUTER_LINES ? LP_NEAR_MISS : LP_FAR_MISS));
    }
}

static void hot_lines_outlast_a_stream(void)
{
    enum { HOT = 100, LAPS = 5, STREAM = 1 << 24 };
    start();
    sweep(STREAM, 2 * LP_CACHE_LINES, LP_LINE_SIZE);
    unsigned hot_misses = 0;
    for (uintptr_t i = 0; i < LAPS * LP_CACHE_LINES; i++) {
        hot_misses += misses(i % HOT * LP_LINE_SIZE);
        REQUIRE(misses(2 * STREAM + i * LP_LINE_SIZE));
    }
    REQUIRE(hot_misses <= (1 + LAPS) * HOT); /* a hand that finds all lines marked takes any */
}

static void random_uses_hit_in_proportion(void)
{
    enum { USES = 200000 };
    start();
    unsigned times = 2 + random_below(6), sum = 0;
    sweep(0, times * LP_CACHE_LINES, LP_LINE_SIZE);
    for (int i = 0; i < USES; i++)
        sum += misses((uintptr_t)random_below(times * LP_CACHE_LINES) * LP_LINE_SIZE);
    REQUIRE(abs((int)(USES - sum) - (int)(USES / times)) < USES / 100);
}

/* Instrumented code relies on this. */
static void a_marked_line_may_be_passed_over(void)
{
    uint64_t state = property_state, digests[2] = {0};
    for (int passes_over = 0; passes_over < 2; passes_over++) {
        start();
        property_state = state;
        for (int i = 0; i < 300000; i++) {
            uintptr_t address = (uintptr_t)random_figure(26);
            bool is_skipped = passes_over && *lp_line_state(&cache, address) & LP_LINE_READABLE;
            digests[passes_over] = digests[passes_over] * 31 + (!is_skipped && misses(address));
        }
    }
    REQUIRE(digests[0] == digests[1]);
}

static void streams_are_foreseen(void)
{
    enum { PAGES = 50, LINES = LP_PAGE_SIZE / LP_LINE_SIZE };
    start();
    unsigned waits = 0;
    for (uintptr_t at = 0; at < PAGES * LP_PAGE_SIZE; at += LP_LINE_SIZE)
        waits += !lp_cache_foresees(&cache, at);
    REQUIRE(waits == PAGES * LP_MISSES_TO_START_STREAM);
    for (uintptr_t line = 0; line < LINES; line++)
        for (uintptr_t page = 1000; page < 2000; page++)
            REQUIRE(!lp_cache_foresees(&cache, page * LP_PAGE_SIZE + line * LP_LINE_SIZE));
}

int main(void)
{
    cache.states = calloc(LP_LINE_STATES, 1);
    for_seeds(10, what_fits_misses_once);
    a_line_has_64_bytes();
    a_larger_cycle_always_misses();
    the_outer_cache_serves_what_fits_in_it();
    hot_lines_outlast_a_stream();
    for_seeds(4, random_uses_hit_in_proportion);
    for_seeds(2, a_marked_line_may_be_passed_over);
    streams_are_foreseen();
    free(cache.states);
}
