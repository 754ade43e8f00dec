/* Each detector that examines calls, on a wasteful series and on one that only looks like it. */
#include <string.h>

#include "collector/detection/detector.h"
#include "fake_memory.h"

enum { CALL_TIME = 10000000, CALLS = 8 };

static uintptr_t arguments[LP_MOST_ARGUMENTS], result;

uintptr_t lp_guest_argument(unsigned number, uintptr_t sp)
{
    (void)sp;
    return arguments[number];
}

uintptr_t lp_guest_result(void)
{
    return result;
}

uint64_t lp_guest_float_argument(unsigned number, size_t size, uintptr_t sp)
{
    (void)size, (void)sp;
    return arguments[number];
}

extern const LpDetector lp_cleared_twice_detector, lp_padding_detector, lp_per_byte_detector,
    lp_repeated_call_detector, lp_rescan_detector, lp_shifting_detector, lp_small_growth_detector;

/* The detectors name these, which need the engine. None of the series below reaches them. */
LpWatch *lp_find_watch(const LpNode *node)
{
    (void)node;
    abort();
}

void lp_rule_out(LpWatch *cause, const LpFindingKind *kind, bool is_ruled_out)
{
    (void)cause, (void)kind, (void)is_ruled_out;
    abort();
}

static struct {
    const LpDetector *detector;
    const LpKnownFunction *row;
    uint64_t state[1024];
    LpSample previous;
    unsigned wasteful;
} burst;

static void begin(const LpDetector *detector, const char *function)
{
    memset(&burst, 0, sizeof burst);
    memset(memory, 'a', sizeof memory);
    burst.detector = detector;
    burst.row = lp_known_libc_function(function);
    REQUIRE(lp_row_finding(burst.row, detector->kind->name) ||
            lp_is_one_of_functions(function, detector->kind->libc_functions));
    REQUIRE(detector->state_size <= sizeof burst.state);
}

static void call(uintptr_t first, uintptr_t second, uintptr_t third, uintptr_t gives)
{
    arguments[0] = first, arguments[1] = second, arguments[2] = third, result = gives;
    static const LpNode node;
    LpSample sample = lp_begin_sample(burst.row, 0);
    sample.node = &node;
    if (burst.detector->before_call)
        burst.detector->before_call(burst.state, &sample);
    sample.time = CALL_TIME;
    lp_end_sample(&sample);
    if (burst.detector->after_call)
        burst.detector->after_call(burst.state, &sample);
    const LpSample *previous = burst.previous.row ? &burst.previous : NULL;
    uint64_t saving = burst.detector->judge_call(burst.state, &sample, previous).waste.saving;
    REQUIRE(saving <= CALL_TIME);
    burst.wasteful += saving > 0;
    burst.previous = sample;
}

static size_t large_size(void)
{
    return 2000 + random_below(MEMORY_SIZE / 2);
}

static void an_argument_is_its_text_wherever_that_lies(void)
{
    bool differs = random_below(2);
    begin(&lp_repeated_call_detector, "atoi");
    for (unsigned i = 0; i < CALLS; i++) {
        size_t at = random_below(MEMORY_SIZE - 16);
        sprintf((char *)&memory[at], "7 %u", differs ? i : 0);
        call(MEMORY + at, 0, 0, 7);
    }
    REQUIRE(burst.wasteful == (differs ? 0 : CALLS - 1));
}

static void a_result_that_changes_cannot_be_kept(void)
{
    unsigned changes_at = 1 + random_below(2 * CALLS);
    begin(&lp_repeated_call_detector, "sysconf");
    for (unsigned i = 0; i < CALLS; i++)
        call(30, 0, 0, i == changes_at);
    REQUIRE(lp_repeated_call_detector.rules_out(burst.state) == (changes_at < CALLS));
}

static void a_few_numbers_in_turn_are_repeats(void)
{
    unsigned distinct = 2 + random_below(300);
    begin(&lp_repeated_call_detector, "pow");
    for (unsigned i = 0; i < 2 * distinct; i++)
        call(10, i % distinct, 0, 0);
    REQUIRE(burst.wasteful == distinct);
}

static void a_refilled_buffer_is_not_rescanned(void)
{
    bool refills = random_below(2);
    size_t size = large_size();
    begin(&lp_rescan_detector, "strlen");
    for (unsigned i = 0; i < CALLS; i++) {
        memset(memory, refills ? (int)('b' + i) : 'a', size);
        call(MEMORY, 0, 0, size + i);
    }
    REQUIRE(burst.wasteful == (refills ? 0 : CALLS - 1));
}

static void only_a_small_step_is_shifting(void)
{
    bool is_small = random_below(2);
    size_t size = large_size(), step = is_small ? 1 + random_below(64) : size / 2;
    begin(&lp_shifting_detector, "memmove");
    for (unsigned i = 0; i < CALLS; i++)
        call(MEMORY, MEMORY + step, size - i, MEMORY);
    REQUIRE(burst.wasteful == (is_small ? CALLS - 1 : 0));
}

static void growth_by_half_is_not_small(void)
{
    bool by_half = random_below(2);
    uintptr_t block = 0, size = large_size();
    begin(&lp_small_growth_detector, "realloc");
    for (unsigned i = 0; i < CALLS; i++) {
        uintptr_t moved = block && random_below(2) ? block : MEMORY + 16 * (uintptr_t)i;
        size += by_half ? size / 2 : 1 + random_below(100);
        call(block, size, 0, moved);
        block = moved;
    }
    REQUIRE(burst.wasteful == (by_half ? 0 : CALLS - 1));
}

static void a_calls_bytes_are_its_size_times_its_count(void)
{
    uintptr_t size = 1 + random_below(3), count = 1 + random_below(3);
    begin(&lp_per_byte_detector, "fwrite");
    for (unsigned i = 0; i < CALLS; i++)
        call(MEMORY, size, count, count);
    REQUIRE(burst.wasteful == (size * count <= 2 ? CALLS - 1 : 0));
}

static void a_string_that_fills_its_room_has_no_padding(void)
{
    bool is_short = random_below(2);
    size_t room = large_size();
    begin(&lp_padding_detector, "strncpy");
    memory[is_short ? random_below(100) : room - random_below(100)] = '\0';
    call(0, MEMORY, room, 0);
    REQUIRE(burst.wasteful == is_short);
}

static void clearing_used_memory_is_needed(void)
{
    bool is_used = random_below(2);
    begin(&lp_cleared_twice_detector, "memset");
    memset(memory, 0, sizeof memory);
    memory[random_below(MEMORY_SIZE - 1000)] = is_used;
    call(MEMORY, 0, MEMORY_SIZE - random_below(1000), MEMORY);
    REQUIRE(burst.wasteful == !is_used);
}

static void a_symbol_leads_to_its_functions_row(void)
{
    REQUIRE(lp_known_libc_function("__isoc99_sscanf") == lp_known_libc_function("sscanf"));
    REQUIRE(lp_known_libc_function("fopen64") == lp_known_libc_function("fopen"));
    REQUIRE(LP_FIND_ARGUMENT(lp_known_libc_function("fread"), LP_ARG_READ_HANDLE) == 3);
    REQUIRE(LP_FIND_ARGUMENT(lp_known_libc_function("__fread_chk"), LP_ARG_READ_HANDLE) == 4);
    REQUIRE(!lp_known_libc_function("str") && !lp_known_libc_function("len"));
}

static void a_table_serves_only_its_own_library(void)
{
    REQUIRE(lp_known_library_function("libz.so.1", "crc32"));
    REQUIRE(lp_known_library_function("libz.so.1.2.13", "crc32"));
    REQUIRE(!lp_known_library_function("libz.so.10", "crc32"));
    REQUIRE(!lp_known_library_function("libother.so.1", "crc32"));
    REQUIRE(!lp_known_library_function("libz.so.1", "malloc") && !lp_known_libc_function("crc32"));
}

int main(void)
{
    for_seeds(50, an_argument_is_its_text_wherever_that_lies);
    for_seeds(50, a_result_that_changes_cannot_be_kept);
    for_seeds(50, a_few_numbers_in_turn_are_repeats);
    for_seeds(50, a_refilled_buffer_is_not_rescanned);
    for_seeds(50, only_a_small_step_is_shifting);
    for_seeds(50, growth_by_half_is_not_small);
    for_seeds(50, a_calls_bytes_are_its_size_times_its_count);
    for_seeds(50, a_string_that_fills_its_room_has_no_padding);
    for_seeds(50, clearing_used_memory_is_needed);
    a_symbol_leads_to_its_functions_row();
    a_table_serves_only_its_own_library();
}
