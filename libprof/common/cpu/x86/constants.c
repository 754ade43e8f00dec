/* SPDX-License-Identifier: GPL-2.0-or-later */
/* On x86 a constant lies in its instruction as it would in memory. */
#include "common/cpu/cpu.h"

bool lp_cpu_read_constant(const uint8_t *code, size_t size, unsigned width, uint64_t *value)
{
    if (size < width)
        return false;
    *value = 0;
    if (width == sizeof(uint32_t))
        __builtin_memcpy(value, code, sizeof(uint32_t));
    else
        __builtin_memcpy(value, code, sizeof(uint64_t));
    return true;
}

void lp_cpu_write_constant(uint8_t *code, unsigned width, uint64_t value)
{
    if (width == sizeof(uint32_t))
        __builtin_memcpy(code, &value, sizeof(uint32_t));
    else
        __builtin_memcpy(code, &value, sizeof(uint64_t));
}
