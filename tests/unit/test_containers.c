/* Tables, sorting and the pool of texts, each against a plain model of it. */
#include <string.h>

#include "common/base/sort.h"
#include "common/base/text.h"
#include "property.h"

enum { MOST_KEYS = 3000 };

typedef struct {
    struct {
        uint32_t high, low;
    } key;
    uint64_t uses;
} Record;

static void table_finds_what_was_added(void)
{
    static uint32_t index_of[MOST_KEYS], uses[MOST_KEYS];
    uint32_t keys = 1 + random_below(MOST_KEYS), shift = random_below(20), added = 0;
    LpTable table = LP_TABLE_OF(Record);
    memset(uses, 0, sizeof uses);

    for (uint32_t step = 0; step < 2 * keys; step++) {
        uint32_t number = random_below(keys);
        Record wanted = {.key = {number % 3, number / 3 << shift}};
        REQUIRE(lp_table_find(&table, &wanted.key) == (uses[number] ? index_of[number] : LP_NONE));
        if (!uses[number])
            index_of[number] = added++;
        REQUIRE(lp_table_add(&table, &wanted.key) == index_of[number]);
        Record *record = lp_table_get(&table, &wanted.key);
        REQUIRE(record->uses++ == uses[number]++);
    }
    uint32_t visited = 0;
    LP_EACH (const Record, record, &table)
        REQUIRE(lp_table_find(&table, &record->key) == visited++);
    REQUIRE(visited == added);

    lp_table_clear(&table);
    Record any = {0};
    REQUIRE(lp_table_find(&table, &any.key) == LP_NONE && lp_table_add(&table, &any.key) == 0);
    lp_table_clear(&table);
}

static bool is_smaller(const void *items, uint32_t left, uint32_t right)
{
    return ((const uint32_t *)items)[left] < ((const uint32_t *)items)[right];
}

static int compare_numbers(const void *left, const void *right, void *unused)
{
    (void)unused;
    return lp_rising(*(const uint32_t *)left, *(const uint32_t *)right);
}

/* Strictly rising pairs of value and index prove a stable order and a permutation at once. */
static void sort_is_stable(void)
{
    uint32_t values[300] = {0}, count = random_below(LP_LENGTH(values)),
             range = 1 + random_below(50);
    for (uint32_t i = 0; i < count; i++)
        values[i] = random_below(range);
    uint32_t *order = lp_sorted_order(values, count, is_smaller);
    for (uint32_t i = 0; i < count; i++) {
        REQUIRE(order[i] < count);
        REQUIRE(!i || values[order[i - 1]] < values[order[i]] ||
                (values[order[i - 1]] == values[order[i]] && order[i - 1] < order[i]));
    }
    uint32_t sorted[LP_LENGTH(values)];
    __builtin_memcpy(sorted, values, sizeof values);
    lp_sort(sorted, count, sizeof *sorted, compare_numbers, NULL);
    for (uint32_t i = 0; i < count; i++)
        REQUIRE(sorted[i] == values[order[i]]);
    lp_free(order);
}

static int sign(int value)
{
    return (value > 0) - (value < 0);
}

static void strings_agree_with_libc(void)
{
    char left[RANDOM_TEXT_SIZE], right[RANDOM_TEXT_SIZE];
    random_text(left);
    random_text(right);
    right[random_below(4)] = '\0';
    REQUIRE(lp_length(left) == strlen(left));
    REQUIRE(sign(lp_compare(left, right)) == sign(strcmp(left, right)));
    REQUIRE(lp_equal(left, right) == !strcmp(left, right));
    REQUIRE(lp_starts_with(left, right) == !strncmp(left, right, strlen(right)));
    REQUIRE(lp_contains(left, right) == (strstr(left, right) != NULL));
    REQUIRE(lp_basename(left) == (strchr(left, '/') ? strrchr(left, '/') + 1 : left));
}

/* So many texts that some share their 32-bit hash. */
static void pool_keeps_texts_apart(void)
{
    enum { COUNT = 300000 };
    LpTexts texts;
    lp_texts_init(&texts);
    REQUIRE(lp_intern(&texts, "???") == LP_UNKNOWN);
    for (int pass = 0; pass < 2; pass++) {
        property_state = property_seed;
        for (LpText expected = 1; expected <= COUNT; expected++) {
            char text[32];
            snprintf(text, sizeof text, "%" PRIx64, random_bits());
            REQUIRE(lp_intern(&texts, text) == expected);
            REQUIRE(!strcmp(lp_text(&texts, expected), text));
        }
    }
    lp_texts_free(&texts);
}

int main(void)
{
    for_seeds(100, table_finds_what_was_added);
    for_seeds(500, sort_is_stable);
    for_seeds(20000, strings_agree_with_libc);
    for_seeds(1, pool_keeps_texts_apart);
    REQUIRE(lp_hash_bytes(LP_HASH_START, "foobar", 6) == 0x85944171f73967e8); /* FNV's own vector */
    return 0;
}
