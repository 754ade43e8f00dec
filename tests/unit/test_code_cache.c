/* The code cache's records: what is written is found again, and nothing else ever is. */
#include <string.h>

#include "collector/code_cache/translation_set.h"
#include "common/cpu/cpu.h"
#include "property.h"

enum { KEY = 77, ADDRESSES = 12, MOST_RECORDS = 40, MOST_BYTES = 90 };

typedef struct {
    LpTranslation head;
    uint8_t guest[MOST_BYTES], outline[MOST_BYTES], code[MOST_BYTES];
} Block;

static Block blocks[MOST_RECORDS];
static uint32_t block_count;

static uint16_t fill(uint8_t *bytes)
{
    uint16_t size = (uint16_t)(8 + random_below(MOST_BYTES - 8));
    for (uint16_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)random_bits();
    return size;
}

/* Some blocks are variants of the previous one, with the same guest bytes. */
static void make_blocks(void)
{
    block_count = 1 + random_below(MOST_RECORDS);
    for (Block *block = blocks; block < blocks + block_count; block++) {
        if (block > blocks && !random_below(3)) {
            *block = block[-1];
        } else {
            block->head = (LpTranslation){.address = random_below(ADDRESSES)};
            block->head.guest_size = fill(block->guest);
            block->head.outline_size = fill(block->outline);
        }
        block->head.additions = random_bits();
        block->head.code_size = fill(block->code);
    }
}

static LpWriter file_of_blocks(uint64_t key)
{
    static const LpFixup no_fixups[1];
    LpWriter file = {0};
    for (Block *block = blocks; block < blocks + block_count; block++)
        lp_write_translation(
            &file, key, block->head,
            (LpTranslationParts){no_fixups, block->guest, block->outline, block->code});
    return file;
}

/* Whatever is found must be right. */
static bool finds(LpTranslationSet *set, const Block *block)
{
    const LpTranslation *found =
        lp_find_translation(set, block->head.address, block->guest, block->head.guest_size);
    found = found ? lp_find_variant(set, found, block->head.additions) : NULL;
    if (!found)
        return false;
    LpTranslationParts parts = lp_parts_of_translation(found);
    REQUIRE(found->code_size == block->head.code_size);
    REQUIRE(memcmp(parts.code, block->code, found->code_size) == 0);
    REQUIRE(memcmp(parts.outline, block->outline, block->head.outline_size) == 0);
    return true;
}

static uint32_t count_found(LpTranslationSet *set)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < block_count; i++)
        count += finds(set, &blocks[i]);
    return count;
}

static LpTranslationSet loaded(LpWriter file)
{
    LpTranslationSet set = lp_new_translation_set(KEY);
    lp_load_translations(&set, lp_reallocate(file.bytes, file.size, 1), file.size);
    return set;
}

static bool is_even(void *context, const LpTranslation *translation)
{
    (void)context;
    return translation->address % 2 == 0;
}

static void only_the_same_bytes_and_key_are_found(void)
{
    make_blocks();
    LpTranslationSet set = loaded(file_of_blocks(KEY)), foreign = loaded(file_of_blocks(KEY + 1));
    REQUIRE(count_found(&set) == block_count && count_found(&foreign) == 0);

    Block changed = blocks[random_below(block_count)];
    REQUIRE(!lp_find_translation(&set, changed.head.address, changed.guest,
                                 changed.head.guest_size - 1));
    changed.guest[random_below(changed.head.guest_size)] ^= 1 << random_below(8);
    REQUIRE(!finds(&set, &changed));
    lp_clear_translations(&set);
    lp_clear_translations(&foreign);
}

static void any_flipped_bit_loses_a_record(void)
{
    make_blocks();
    LpWriter file = file_of_blocks(KEY);
    file.bytes[random_below((uint32_t)file.size)] ^= (char)(1 << random_below(8));
    LpTranslationSet set = loaded(file);
    REQUIRE(count_found(&set) < block_count);
    lp_clear_translations(&set);
}

static void a_cut_file_keeps_its_whole_records(void)
{
    make_blocks();
    LpWriter file = file_of_blocks(KEY);
    size_t size = file.size = 1 + random_below((uint32_t)file.size), end = 0;
    LpTranslationSet set = loaded(file);
    for (uint32_t i = 0; i < block_count; i++) {
        end += lp_size_of_translation(&blocks[i].head);
        REQUIRE(finds(&set, &blocks[i]) == (end <= size));
    }
    lp_clear_translations(&set);
}

static void only_new_records_of_the_object_are_added(void)
{
    make_blocks();
    LpTranslationSet set = lp_new_translation_set(KEY);
    LpWriter first = file_of_blocks(KEY), second = file_of_blocks(KEY);
    size_t size;
    lp_add_translations(&set, &first, is_even, NULL, &size);
    REQUIRE(size == set.size);
    lp_add_translations(&set, &second, is_even, NULL, &size);
    REQUIRE(size == 0);
    for (uint32_t i = 0; i < block_count; i++)
        REQUIRE(finds(&set, &blocks[i]) == is_even(NULL, &blocks[i].head));
    lp_clear_translations(&set);
}

static void compacting_keeps_the_newest_and_the_used(void)
{
    make_blocks();
    LpTranslationSet set = loaded(file_of_blocks(KEY));
    uint32_t used = random_below(block_count);
    REQUIRE(finds(&set, &blocks[used]));
    lp_compact_translations(&set, is_even, NULL);
    for (uint32_t i = 0; i < block_count; i++) {
        bool is_newest = true;
        for (uint32_t later = i + 1; later < block_count; later++)
            is_newest &= blocks[later].head.address != blocks[i].head.address;
        REQUIRE(finds(&set, &blocks[i]) ==
                (is_even(NULL, &blocks[i].head) && (is_newest || i == used)));
    }
    lp_clear_translations(&set);
}

enum { SLOT_SIZE = 16, SLOTS = 8 };

/* On arm64 the slot is zero, which names register 0. */
static void write_placeholder(uint8_t *code, uint32_t slot, uint32_t index, unsigned width)
{
    lp_cpu_write_constant(code + slot * SLOT_SIZE, width, lp_placeholder(index, width));
}

static void placeholders_must_each_occur_once(void)
{
    uint8_t code[(SLOTS + 1) * SLOT_SIZE] = {0};
    LpRunConstant constants[SLOTS];
    LpFixup fixups[SLOTS];
    uint32_t count = 1 + random_below(SLOTS), first_slot = random_below(SLOTS);
    for (uint32_t i = 0; i < count; i++) {
        unsigned width = random_below(2) ? 4 : 8;
        constants[i] = (LpRunConstant){random_figure(8 * width), width};
        REQUIRE(!lp_find_fixups(code, sizeof code, constants, i + 1, fixups));
        write_placeholder(code, (first_slot + i) % SLOTS, i, width);
    }
    REQUIRE(lp_find_fixups(code, sizeof code, constants, count, fixups));

    LpFixup unused[SLOTS];
    write_placeholder(code, SLOTS, random_below(count), 4);
    REQUIRE(!lp_find_fixups(code, sizeof code, constants, count, unused));
    lp_cpu_write_constant(code + SLOTS * SLOT_SIZE, 4, lp_placeholder(count - 1, 4) + 4);
    REQUIRE(!lp_find_fixups(code, sizeof code, constants, count, unused));

    REQUIRE(lp_apply_fixups(code, sizeof code, constants, count, fixups));
    for (uint32_t i = 0; i < count; i++) {
        uint64_t value;
        REQUIRE(lp_cpu_read_constant(code + (first_slot + i) % SLOTS * SLOT_SIZE, SLOT_SIZE,
                                     constants[i].width, &value));
        REQUIRE(value == constants[i].value);
    }
}

int main(void)
{
    for_seeds(300, only_the_same_bytes_and_key_are_found);
    for_seeds(2000, any_flipped_bit_loses_a_record);
    for_seeds(300, a_cut_file_keeps_its_whole_records);
    for_seeds(300, only_new_records_of_the_object_are_added);
    for_seeds(300, compacting_keeps_the_newest_and_the_used);
    for_seeds(300, placeholders_must_each_occur_once);
    return 0;
}
