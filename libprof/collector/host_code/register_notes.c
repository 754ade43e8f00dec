/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/host_code/register_notes.h"

/* This is `movq $index, LP_MARKER_OFFSET(%rbp)`. */
typedef struct __attribute__((packed, may_alias)) {
    uint8_t opcode[3];
    uint32_t offset, index;
} Marker;

typedef struct __attribute__((packed, may_alias)) {
    uint16_t start; /* in the code */
    LpRegisterNote note;
} PlacedNote;

/* The notes of a block are found by a search for two words whose difference is the signature. A
   constant of the program's can fill only one of them, so the code is never taken for notes. */
typedef struct __attribute__((packed, may_alias)) {
    uint64_t signed_address, guest_address;
    uint16_t code_size;
    uint8_t count;
    PlacedNote notes[];
} Notes;

_Static_assert(sizeof(Notes) == LP_EMPTY_NOTES_SIZE, "the header must give the true size");

static const uint64_t signature = 0xd6e3f1c9a7b58d9b;

static bool is_marker(const uint8_t *bytes, size_t size)
{
    const Marker *marker = (const Marker *)bytes;
    return size >= sizeof *marker && marker->offset == LP_MARKER_OFFSET &&
           marker->opcode[0] == 0x48 && marker->opcode[1] == 0xc7 && marker->opcode[2] == 0x85;
}

/* Returns the offset of the first notes, or `size`. */
static size_t find_notes(const uint8_t *bytes, size_t size)
{
    for (size_t offset = 0; offset + sizeof(Notes) <= size; offset++) {
        const Notes *notes = (const Notes *)(bytes + offset);
        if (notes->signed_address - notes->guest_address == signature)
            return offset;
    }
    return size;
}

typedef struct {
    PlacedNote notes[LP_MOST_MARKERS];
    size_t count;
} Placing;

/* If two markers have no code between them, only the second one's note is kept. */
static void place(Placing *placing, size_t start, LpRegisterNote note)
{
    if (placing->count && placing->notes[placing->count - 1].start == start)
        placing->count--;
    placing->notes[placing->count++] = (PlacedNote){(uint16_t)start, note};
}

/* Returns the new size, or 0. */
static size_t cut_markers(uint8_t *code, size_t size, const LpMarkers *markers, Placing *placing)
{
    size_t kept = 0, index = 0;
    for (size_t offset = 0; offset < size;) {
        if (!is_marker(code + offset, size - offset)) {
            code[kept++] = code[offset++];
            continue;
        }
        if (index == markers->count || ((const Marker *)(code + offset))->index != index)
            return 0;
        place(placing, kept, markers->notes[index++]);
        offset += sizeof(Marker);
    }
    return index == markers->count ? kept : 0;
}

size_t lp_replace_markers(uint8_t *code, size_t size, size_t capacity, const LpMarkers *markers)
{
    Placing placing;
    placing.count = 0;
    size_t code_size = markers->count ? cut_markers(code, size, markers, &placing) : size;
    size_t new_size = code_size + sizeof(Notes) + placing.count * sizeof(PlacedNote);
    if (!code_size || new_size > capacity || new_size > UINT16_MAX)
        return 0;

    Notes *notes = (Notes *)(code + code_size);
    *notes = (Notes){signature + markers->guest_address, markers->guest_address,
                     (uint16_t)code_size, (uint8_t)placing.count};
    for (size_t i = 0; i < placing.count; i++)
        notes->notes[i] = placing.notes[i];
    return new_size;
}

LpCorrections lp_corrections_at(const uint8_t *instruction, size_t size)
{
    size = size < UINT16_MAX ? size : UINT16_MAX;
    size_t distance = find_notes(instruction, size);
    const Notes *notes = (const Notes *)(instruction + distance);
    if (distance == size || distance > notes->code_size)
        return (LpCorrections){0}; /* The instruction lies in no block. */

    size_t offset = notes->code_size - distance;
    LpRegisterNote note = {.ip = LP_IP_IS_STORED};
    for (size_t i = 0; i < notes->count && notes->notes[i].start <= offset; i++)
        note = notes->notes[i].note;
    uintptr_t ip = (uintptr_t)notes->guest_address + (uintptr_t)note.ip;
    return (LpCorrections){note.ip == LP_IP_IS_STORED ? 0 : ip, note.sp};
}
