/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/guest_data.h"

#include "collector/engine/guest.h"
#include "common/base/text.h"

enum { BYTES_PER_STEP = 64 };

static uint64_t steps;

/* Returns the bytes at the address, or NULL if they cannot be read. It reduces `*size` so that they
   lie within one page. */
static const uint8_t *piece_at(uintptr_t address, size_t *size)
{
    size_t room = LP_GUEST_PAGE - address % LP_GUEST_PAGE;
    *size = *size < room ? *size : room;
    steps++;
    return lp_guest_bytes(address, *size);
}

size_t lp_data_length(uintptr_t address, size_t unit, size_t most)
{
    LP_ASSERT(unit > 0);
    size_t length = 0, zeros = 0, end = most * unit;
    while (length < end && zeros < unit) {
        size_t size = end - length;
        const uint8_t *bytes = piece_at(address + length, &size);
        if (!bytes)
            break;
        for (size_t i = 0; i < size && zeros < unit; i++, length++)
            zeros = !bytes[i] && zeros == (length & (unit - 1)) ? zeros + 1 : 0;
    }
    steps += length / BYTES_PER_STEP;
    return (length - zeros) / unit;
}

bool lp_copy_data(void *copy, uintptr_t address, size_t size)
{
    for (size_t done = 0, piece; done < size; done += piece) {
        piece = size - done;
        const uint8_t *bytes = piece_at(address + done, &piece);
        if (!bytes)
            return false;
        __builtin_memcpy((char *)copy + done, bytes, piece);
    }
    return true;
}

uint64_t lp_hash_data(uint64_t hash, uintptr_t address, size_t size)
{
    for (size_t done = 0, piece; done < size; done += piece) {
        piece = size - done;
        const uint8_t *bytes = piece_at(address + done, &piece);
        if (!bytes)
            break;
        hash = lp_hash_bytes(hash, bytes, piece);
        steps += piece / BYTES_PER_STEP;
    }
    return hash;
}

bool lp_is_in_use(uintptr_t address, size_t size)
{
    for (size_t done = 0, piece; done < size; done += piece) {
        piece = size - done;
        const uint8_t *bytes = piece_at(address + done, &piece);
        if (!bytes)
            return true;
        uint8_t bits = 0;
        for (size_t i = 0; i < piece; i++)
            bits |= bytes[i];
        steps += piece / BYTES_PER_STEP;
        if (bits)
            return true;
    }
    return false;
}

/* The spots are unevenly spaced. With even spacing they could all lie in one column of a table. */
bool lp_has_more_in_use(uintptr_t start, size_t size, size_t spot_size, unsigned most)
{
    size_t step = (size - spot_size) / LP_SPOTS;
    unsigned in_use = 0;
    for (size_t spot = 0; spot < LP_SPOTS && in_use <= most; spot++) {
        size_t shift = (size_t)(lp_hash_number(LP_HASH_START, spot) >> 16) % step;
        in_use += lp_is_in_use(start + step * spot + shift, spot_size);
    }
    return in_use > most;
}

uint64_t lp_hash_number(uint64_t hash, uint64_t number)
{
    return lp_hash_bytes(hash, &number, sizeof number);
}

uint64_t lp_data_steps(void)
{
    return steps;
}
