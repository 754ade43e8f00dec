/* Each mechanism that examines calls, on a wasteful series and on one that only looks like it. */
#include <string.h>

#include "fake_memory.h"
#include "findings/mechanism.h"
#include "findings/mechanisms/cleared_blocks.h"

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

/* The real one needs the engine. */
void lp_remember_cleared_block(const LpSample *call)
{
    (void)call;
}

static struct {
    const LpCallMechanism *mechanism;
    const LpKnownFunction *known;
    uint64_t state[1024];
    LpSample previous;
    unsigned wasteful;
} burst;

static void begin(const LpCallMechanism *mechanism, const char *function)
{
    memset(&burst, 0, sizeof burst);
    memset(memory, 'a', sizeof memory);
    burst.mechanism = mechanism;
    burst.known = lp_known_function(function);
    REQUIRE(lp_is_examined_for(burst.known, mechanism->kind));
    REQUIRE(mechanism->state_size <= sizeof burst.state);
}

static void call(uintptr_t first, uintptr_t second, uintptr_t third, uintptr_t gives)
{
    arguments[0] = first, arguments[1] = second, arguments[2] = third, result = gives;
    LpSample sample = lp_begin_sample(burst.known, 0);
    if (burst.mechanism->enter)
        burst.mechanism->enter(burst.state, &sample);
    sample.time = CALL_TIME;
    lp_end_sample(&sample);
    const LpSample *previous = burst.previous.known ? &burst.previous : NULL;
    uint64_t saving = burst.mechanism->judge(burst.state, &sample, previous).waste.saving;
    REQUIRE(saving <= CALL_TIME);
    burst.wasteful += saving > 0;
    burst.previous = sample;
}

static size_t large_size(void)
{
    return 2000 + random_below(MEMORY_SIZE / 2);
}

static void a_question_is_its_text_wherever_that_lies(void)
{
    bool differs = random_below(2);
    begin(&lp_repeated_call, "atoi");
    for (unsigned i = 0; i < CALLS; i++) {
        size_t at = random_below(MEMORY_SIZE - 16);
        sprintf((char *)&memory[at], "7 %u", differs ? i : 0);
        call(MEMORY + at, 0, 0, 7);
    }
    REQUIRE(burst.wasteful == (differs ? 0 : CALLS - 1));
}

static void an_answer_that_changes_cannot_be_kept(void)
{
    unsigned changes_at = 1 + random_below(2 * CALLS);
    begin(&lp_repeated_call, "sysconf");
    for (unsigned i = 0; i < CALLS; i++)
        call(30, 0, 0, i == changes_at);
    REQUIRE(lp_repeated_call.rules_out(burst.state) == (changes_at < CALLS));
}

static void a_refilled_buffer_is_not_rescanned(void)
{
    bool refills = random_below(2);
    size_t size = large_size();
    begin(&lp_rescan, "strlen");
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
    begin(&lp_shifting, "memmove");
    for (unsigned i = 0; i < CALLS; i++)
        call(MEMORY, MEMORY + step, size - i, MEMORY);
    REQUIRE(burst.wasteful == (is_small ? CALLS - 1 : 0));
}

static void growth_by_half_is_not_small(void)
{
    bool by_half = random_below(2);
    uintptr_t block = 0, size = large_size();
    begin(&lp_small_growth, "realloc");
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
    begin(&lp_per_byte, "fwrite");
    for (unsigned i = 0; i < CALLS; i++)
        call(MEMORY, size, count, count);
    REQUIRE(burst.wasteful == (size * count <= 2 ? CALLS - 1 : 0));
}

static void a_string_that_fills_its_room_has_no_padding(void)
{
    bool is_short = random_below(2);
    size_t room = large_size();
    begin(&lp_padding, "strncpy");
    memory[is_short ? random_below(100) : room - random_below(100)] = '\0';
    call(0, MEMORY, room, 0);
    REQUIRE(burst.wasteful == is_short);
}

static void clearing_used_memory_is_needed(void)
{
    bool is_used = random_below(2);
    begin(&lp_cleared_twice, "memset");
    memset(memory, is_used, sizeof memory);
    call(MEMORY, 0, MEMORY_SIZE - random_below(1000), MEMORY);
    REQUIRE(burst.wasteful == !is_used);
}

static void a_symbol_leads_to_its_functions_row(void)
{
    REQUIRE(lp_known_function("__isoc99_sscanf") == lp_known_function("sscanf"));
    REQUIRE(lp_known_function("fopen64") == lp_known_function("fopen"));
    REQUIRE(lp_find_argument(lp_known_function("fread"), "h") == 3);
    REQUIRE(lp_find_argument(lp_known_function("__fread_chk"), "h") == 4);
    REQUIRE(!lp_known_function("str") && !lp_known_function("len"));
}

int main(void)
{
    for_seeds(50, a_question_is_its_text_wherever_that_lies);
    for_seeds(50, an_answer_that_changes_cannot_be_kept);
    for_seeds(50, a_refilled_buffer_is_not_rescanned);
    for_seeds(50, only_a_small_step_is_shifting);
    for_seeds(50, growth_by_half_is_not_small);
    for_seeds(50, a_calls_bytes_are_its_size_times_its_count);
    for_seeds(50, a_string_that_fills_its_room_has_no_padding);
    for_seeds(50, clearing_used_memory_is_needed);
    a_symbol_leads_to_its_functions_row();
}
