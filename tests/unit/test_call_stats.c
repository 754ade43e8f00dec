/* The bytes that library calls are said to handle, and the buckets of their costs. */
#include <string.h>

#include "collector/engine/guest.h"
#include "collector/engine/observers/bytes.h"
#include "collector/engine/observers/call_stats.h"
#include "property.h"

static struct Example {
    const char *function;
    uintptr_t arguments[4];
    intptr_t result;
    uint64_t bytes;
} const *example;

uintptr_t lp_guest_argument(unsigned number, uintptr_t sp)
{
    (void)sp;
    return example->arguments[number];
}

uintptr_t lp_guest_result(void)
{
    return (uintptr_t)example->result;
}

size_t lp_guest_string_length(uintptr_t address)
{
    return strlen((const char *)address);
}

uintptr_t lp_guest_word(uintptr_t address)
{
    uintptr_t word;
    memcpy(&word, (const void *)address, sizeof word);
    return word;
}

static void bytes_follow_the_rules(void)
{
    static _Alignas(uintptr_t) const char letters[16] = "abcdefghijklmnop"; /* not terminated */
    static _Alignas(uintptr_t) const char three[8] = "abc";
    static _Alignas(uintptr_t) const wchar_t wide[4] = L"a\x100z";
    const struct Example examples[] = {
        {"malloc", {24}, 4096, 24},
        {"malloc", {UINTPTR_MAX}, 0, 0},
        {"realloc", {4096, 24}, 4096, 24},
        {"calloc", {3, 8}, 4096, 24},
        {"calloc", {UINTPTR_MAX / 2 + 2, 2}, 0, 0},
        {"reallocarray", {4096, 3, 8}, 4096, 24},
        {"__memcpy_chk", {4096, 8192, 24, 100}, 4096, 24},
        {"wmemset", {4096, 'x', 6}, 4096, 6 * sizeof(wchar_t)},
        {"strdup", {(uintptr_t) "four"}, (intptr_t) "four", 5},
        {"strdup", {(uintptr_t) "four"}, 0, 0},
        {"strcpy", {(uintptr_t) "", (uintptr_t) "four"}, 4096, 5},
        {"strncat", {4096, (uintptr_t)(letters + 3), 13}, 4096, 14},
        {"strncat", {4096, 0, 0}, 4096, 1},
        {"memccpy", {4096, (uintptr_t)(letters + 1), 'j' + 256, 100}, 4096, 9},
        {"strlcpy", {4096, (uintptr_t)three, 3}, 3, 3},
        {"strlcat", {(uintptr_t)three, (uintptr_t) "four", 8}, 7, 5},
        {"strlcat", {(uintptr_t)three, (uintptr_t) "four", 6}, 7, 3},
        {"strlcat", {(uintptr_t)three, (uintptr_t) "four", 2}, 6, 0},
        {"fputws", {(uintptr_t)(wide + 1)}, 1, 2 * sizeof(wchar_t)},
        {"fputwc", {'x'}, (intptr_t)UINT32_MAX, 0},
        {"puts", {(uintptr_t) ""}, 1, 1},
        {"puts", {(uintptr_t) "four"}, EOF, 0},
        {"asprintf", {4096}, -1, 0},
        {"calloc", {1 << 20, 1 << 10}, 0, 0},
        {"recv", {0, 0, 100}, 24, 0},
        {"read", {0, 4096, 100}, 24, 24},
        {"read", {0, 4096, 100}, -1, 0},
        {"printf", {4096}, (intptr_t)0x700000018, 24},
        {"printf", {4096}, (intptr_t)UINT32_MAX, 0},
        {"fread", {4096, 8, 100}, 3, 24},
        {"__fread_chk", {4096, 800, 8, 100}, 3, 24},
    };
    for (size_t i = 0; i < LP_LENGTH(examples); i++) {
        example = &examples[i];
        property_seed = i; /* so that a failure names the example */
        const LpByteRule *rule = lp_byte_rule_of(example->function);
        REQUIRE(rule);
        uintptr_t note = lp_note_arguments(rule, 0);
        REQUIRE((note ? lp_bytes_handled(rule, note) : 0) == example->bytes);
    }
    REQUIRE(!lp_byte_rule_of("readdir")); /* though it starts like "read" */
}

static void costs_fall_into_buckets_by_their_bits(void)
{
    for (unsigned call = 0; call < 100; call++) {
        uint64_t cost = random_figure(64);
        unsigned bits = 0;
        for (uint64_t rest = cost; rest; rest /= 2)
            bits++;
        REQUIRE(lp_bucket_of(cost) == bits);
    }
}

int main(void)
{
    bytes_follow_the_rules();
    for_seeds(100, costs_fall_into_buckets_by_their_bits);
}
