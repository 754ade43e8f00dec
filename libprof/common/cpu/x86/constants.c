/* SPDX-License-Identifier: GPL-2.0-or-later */
/* On x86 a constant lies in its instruction as it would in memory. */
#include "common/cpu/cpu.h"

static uint32_t half_at(const uint8_t *code)
{
    uint32_t half;
    __builtin_memcpy(&half, code, sizeof half);
    return half;
}

bool lp_cpu_read_constant(const uint8_t *code, size_t size, unsigned width, uint64_t *value)
{
    if (size < width)
        return false;
    uint64_t upper_half = width == sizeof(uint64_t) ? half_at(code + sizeof(uint32_t)) : 0;
    *value = upper_half << 32 | half_at(code);
    return true;
}

size_t lp_cpu_find_constant(const uint8_t *code, size_t size, uint32_t least, uint32_t count)
{
    for (size_t offset = 0; offset + sizeof least <= size; offset++)
        if (half_at(code + offset) - least < count)
            return offset;
    return size;
}

void lp_cpu_write_constant(uint8_t *code, unsigned width, uint64_t value)
{
    if (width == sizeof(uint32_t))
        __builtin_memcpy(code, &value, sizeof(uint32_t));
    else
        __builtin_memcpy(code, &value, sizeof(uint64_t));
}
