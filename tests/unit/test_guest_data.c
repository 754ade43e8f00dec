/* Reading the program's data across pages, and up to where it ends. */
#include <string.h>

#include "collector/detection/guest_data.h"
#include "common/base/text.h"
#include "fake_memory.h"

static void fill_with_zeros_at_random(void)
{
    uint32_t one_in = 2 + (uint32_t)random_figure(14);
    for (size_t i = 0; i < MEMORY_SIZE; i++)
        memory[i] = random_below(one_in) ? (uint8_t)(1 + random_below(255)) : 0;
}

static void a_length_ends_at_a_zero_item_or_a_limit(void)
{
    fill_with_zeros_at_random();
    size_t unit = random_below(2) ? 1 : 4, most = random_below(MEMORY_SIZE), length = 0;
    size_t start = random_below(MEMORY_SIZE / unit) * unit;
    while (length < most && start + length * unit < MEMORY_SIZE &&
           memcmp(&memory[start + length * unit], "\0\0\0", unit) != 0)
        length++;
    REQUIRE(lp_data_length(MEMORY + start, unit, most) == length);
    REQUIRE(lp_data_length(MEMORY + MEMORY_SIZE + start, unit, most) == 0);
}

static void a_copy_is_whole_or_refused(void)
{
    static uint8_t copy[MEMORY_SIZE];
    fill_with_zeros_at_random();
    size_t start = random_below(MEMORY_SIZE), size = random_below(MEMORY_SIZE);
    bool fits = start + size <= MEMORY_SIZE;
    REQUIRE(lp_copy_data(copy, MEMORY + start, size) == fits);
    REQUIRE(!fits || memcmp(copy, &memory[start], size) == 0);
}

static void a_hash_follows_the_data_and_not_its_place(void)
{
    enum { HALF = MEMORY_SIZE / 2 };
    fill_with_zeros_at_random();
    size_t size = 1 + random_below(HALF), one = random_below(HALF - size + 1);
    size_t other = HALF + random_below(HALF - size + 1);
    memcpy(&memory[other], &memory[one], size);
    uint64_t hash = lp_hash_data(LP_HASH_START, MEMORY + one, size);
    REQUIRE(lp_hash_data(LP_HASH_START, MEMORY + other, size) == hash);
    memory[other + random_below(size)] ^= 1;
    REQUIRE(lp_hash_data(LP_HASH_START, MEMORY + other, size) != hash);
}

int main(void)
{
    for_seeds(200, a_length_ends_at_a_zero_item_or_a_limit);
    for_seeds(100, a_copy_is_whole_or_refused);
    for_seeds(100, a_hash_follows_the_data_and_not_its_place);
}
