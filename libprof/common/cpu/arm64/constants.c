/* SPDX-License-Identifier: GPL-2.0-or-later */
/* On arm64, Valgrind builds a constant in a register 16 bits at a time, from the lowest up: one
   MOVZ, and then a MOVK for each further part. */
#include "common/cpu/cpu.h"

#define MOVZ 0xd2800000U
#define MOVK 0xf2800000U
enum { REGISTER_MASK = 0x1f, PART_SHIFT = 5, POSITION_SHIFT = 21, PART_BITS = 16 };

static uint32_t instruction_at(const uint8_t *code, unsigned index)
{
    uint32_t instruction;
    __builtin_memcpy(&instruction, code + index * sizeof instruction, sizeof instruction);
    return instruction;
}

static uint32_t move(uint32_t target_register, unsigned position, uint16_t part)
{
    return (position ? MOVK : MOVZ) | position << POSITION_SHIFT | (uint32_t)part << PART_SHIFT |
           target_register;
}

bool lp_cpu_read_constant(const uint8_t *code, size_t size, unsigned width, uint64_t *value)
{
    unsigned parts = width / sizeof(uint16_t);
    if (size < parts * sizeof(uint32_t))
        return false;
    uint32_t target_register = instruction_at(code, 0) & REGISTER_MASK;
    *value = 0;
    for (unsigned position = 0; position < parts; position++) {
        uint32_t instruction = instruction_at(code, position);
        uint16_t part = (uint16_t)(instruction >> PART_SHIFT);
        if (instruction != move(target_register, position, part))
            return false;
        *value |= (uint64_t)part << position * PART_BITS;
    }
    return true;
}

/* The search may start in the middle of an instruction, so it tries every byte. */
size_t lp_cpu_find_constant(const uint8_t *code, size_t size, uint32_t least, uint32_t count)
{
    uint64_t value;
    for (size_t offset = 0; offset < size; offset++)
        if (lp_cpu_read_constant(code + offset, size - offset, sizeof least, &value) &&
            value - least < count)
            return offset;
    return size;
}

void lp_cpu_write_constant(uint8_t *code, unsigned width, uint64_t value)
{
    uint32_t target_register = instruction_at(code, 0) & REGISTER_MASK;
    for (unsigned position = 0; position < width / sizeof(uint16_t); position++) {
        uint32_t instruction =
            move(target_register, position, (uint16_t)(value >> position * PART_BITS));
        __builtin_memcpy(code + position * sizeof instruction, &instruction, sizeof instruction);
    }
}
