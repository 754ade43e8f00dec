/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/code_cache/fixups.h"

#include "common/cpu/cpu.h"

/* The halves are arbitrary, except that the lower one is positive as a 32-bit number, and that no
   16-bit part of either is zero. */
enum { FIRST_LOWER_HALF = 0x6b1de700, UPPER_HALF = 0x4c9f3a75, NOT_FOUND = UINT16_MAX };

/* The code generator may add a little to a constant. A 32-bit CPU does so to reach the upper half
   of a 64-bit number in memory. So a number this near to a placeholder is taken to be one. */
enum { MARGIN = 64 };

uint64_t lp_placeholder(uint32_t index, unsigned width)
{
    uint64_t lower_half = FIRST_LOWER_HALF + index;
    return width == sizeof(uint32_t) ? lower_half : (uint64_t)UPPER_HALF << 32 | lower_half;
}

static bool holds_placeholder(const uint8_t *code, size_t size, size_t offset, uint32_t index,
                              unsigned width)
{
    uint64_t value;
    return offset < size && lp_cpu_read_constant(code + offset, size - offset, width, &value) &&
           value == lp_placeholder(index, width);
}

bool lp_find_fixups(const uint8_t *code, size_t size, const LpRunConstant *constants,
                    uint32_t count, LpFixup *fixups)
{
    LP_ASSERT(count <= LP_MOST_FIXUPS && size <= NOT_FOUND);
    for (uint32_t i = 0; i < count; i++)
        fixups[i] = NOT_FOUND;

    for (size_t offset = 0; count && offset < size; offset++) {
        uint64_t lower_half;
        offset += lp_cpu_find_constant(code + offset, size - offset, FIRST_LOWER_HALF - MARGIN,
                                       count + 2 * MARGIN);
        if (!lp_cpu_read_constant(code + offset, size - offset, sizeof(uint32_t), &lower_half))
            break;
        uint64_t index = lower_half - FIRST_LOWER_HALF;
        if (index >= count || fixups[index] != NOT_FOUND)
            return false;
        fixups[index] = (LpFixup)offset;
    }

    for (uint32_t i = 0; i < count; i++)
        if (!holds_placeholder(code, size, fixups[i], i, constants[i].width))
            return false;
    return true;
}

bool lp_apply_fixups(uint8_t *code, size_t size, const LpRunConstant *constants, uint32_t count,
                     const LpFixup *fixups)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!holds_placeholder(code, size, fixups[i], i, constants[i].width))
            return false;
        lp_cpu_write_constant(code + fixups[i], constants[i].width, constants[i].value);
    }
    return true;
}
