/* The edits of host code: notes say what their markers said, and a link can be undone. */
#include <string.h>

#include "collector/host_code/links.h"
#include "collector/host_code/register_notes.h"
#include "property.h"

enum { MOST_CODE = 600, CAPACITY = 4096, MARKER_SIZE = 11, CHECK_SIZE = 8 };

typedef struct {
    uint8_t plain[MOST_CODE], marked[CAPACITY];
    size_t plain_size, marked_size;
    LpMarkers markers;
    LpCorrections expected[MOST_CODE];
} Block;

static void add_marker(Block *block, uint32_t index)
{
    const uint32_t operands[] = {LP_MARKER_OFFSET, index};
    memcpy(block->marked + block->marked_size, "\x48\xc7\x85", 3);
    memcpy(block->marked + block->marked_size + 3, operands, sizeof operands);
    block->marked_size += MARKER_SIZE;
}

static LpCorrections add_random_note(Block *block)
{
    LpMarkers *markers = &block->markers;
    int16_t distance = (int16_t)((int)random_below(2000) - 1000);
    LpRegisterNote note = {random_below(4) ? distance : LP_IP_IS_STORED, (int16_t)random_bits()};
    add_marker(block, (uint32_t)markers->count);
    markers->notes[markers->count++] = note;
    uintptr_t ip = markers->guest_address + (uintptr_t)distance;
    return (LpCorrections){note.ip == LP_IP_IS_STORED ? 0 : ip, note.sp};
}

static void make_block(Block *block)
{
    *block = (Block){.markers.guest_address = 4096 + random_figure(47)};
    LpCorrections now = {0};
    for (size_t size = 1 + random_below(MOST_CODE); block->plain_size < size;) {
        while (block->markers.count < LP_MOST_MARKERS - 1 && !random_below(8))
            now = add_random_note(block);
        block->expected[block->plain_size] = now;
        block->plain[block->plain_size++] = block->marked[block->marked_size++] =
            (uint8_t)random_bits();
    }
}

static size_t replace_markers(Block *block, size_t capacity)
{
    return lp_replace_markers(block->marked, block->marked_size, capacity, &block->markers);
}

static void notes_say_what_the_markers_said(void)
{
    enum { GAP = 50 };
    static Block block;
    make_block(&block);
    size_t size = replace_markers(&block, CAPACITY);
    REQUIRE(size > block.plain_size && !memcmp(block.marked, block.plain, block.plain_size));

    /* The bytes before it belong to no block, and the memory ends with the notes. */
    uint8_t *memory = calloc(GAP + size, 1);
    memcpy(memory + GAP, block.marked, size);
    for (size_t at = 0; at < GAP + block.plain_size; at++) {
        LpCorrections found = lp_corrections_at(memory + at, GAP + size - at);
        LpCorrections expected = at < GAP ? (LpCorrections){0} : block.expected[at - GAP];
        REQUIRE(found.ip == expected.ip && found.to_sp == expected.to_sp);
    }
    free(memory);
}

static void doubtful_code_is_refused(void)
{
    static Block block, copy;
    make_block(&block);
    copy = block;
    size_t size = replace_markers(&copy, CAPACITY);

    size_t capacity = CAPACITY;
    switch (random_below(3)) {
    case 0: /* Other bytes look like a marker. */
        add_random_note(&block);
        add_marker(&block, random_below(3));
        break;
    case 1: /* A marker is missing. */
        block.markers.count++;
        break;
    default:
        capacity = size - 1;
    }
    REQUIRE(!replace_markers(&block, capacity));
}

static const uint8_t *destination_of(const uint8_t *operand)
{
    int32_t distance;
    memcpy(&distance, operand, sizeof distance);
    return operand + sizeof distance + distance;
}

static void links_reach_their_target_and_can_be_undone(void)
{
    uint8_t memory[CAPACITY] = {0}, before[CAPACITY];
    bool is_forward = random_below(2), has_check = random_below(2);
    uint8_t *exit = memory + (is_forward ? 100 : 2000) + random_below(1000);
    uint8_t *block = memory + (is_forward ? 2000 : 100) + random_below(1000);
    uint8_t *place = exit + LP_LINK_BYTES_BEFORE_PLACE;
    const uint8_t *target = has_check ? block : block + CHECK_SIZE;
    const void *link_request = &memory[random_below(CAPACITY)];
    memcpy(block, "\xff\x4d\x08\x79\x03\xff\x65\x00", CHECK_SIZE);
    memcpy(exit, "\x4c\x89\x9d\xb8\0\0\0\x49\xbb........\x41\xff\xd3", LP_LINK_SIZE);
    memcpy(place + 2, &link_request, sizeof link_request);

    /* Another version of Valgrind may make other code, which must be left alone. */
    uint8_t *changed =
        random_below(2) ? exit + random_below(LP_LINK_SIZE) : block + random_below(CHECK_SIZE);
    *changed ^= 1;
    memcpy(before, memory, sizeof memory);
    REQUIRE(!lp_link_exit(place, link_request, target) &&
            !lp_unlink_exit(place, link_request, target));
    REQUIRE(!memcmp(before, memory, sizeof memory));
    *changed ^= 1;

    memcpy(before, memory, sizeof memory);
    REQUIRE(lp_link_exit(place, link_request, target));
    REQUIRE(destination_of(exit + (has_check ? 5 : 1)) == block + CHECK_SIZE);
    REQUIRE(lp_unlink_exit(place, link_request, target));
    REQUIRE(!memcmp(before, memory, sizeof memory));
}

int main(void)
{
    for_seeds(100, notes_say_what_the_markers_said);
    for_seeds(300, doubtful_code_is_refused);
    for_seeds(300, links_reach_their_target_and_can_be_undone);
    return 0;
}
