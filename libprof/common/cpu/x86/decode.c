/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Recognises the few x86 instructions that show which function a call goes to. It also says whether
   the CPU's clock is steady. */
#include "common/cpu/cpu.h"
#include "common/cpu/loops.h"

#include <cpuid.h>

#define IS_64_BIT (LP_WORD == 8)

enum { LOAD = 0x8b, INDIRECT = 0xff, CALL = 0xe8, RETURN = 0xc3 };

/* The parts of the ModRM byte, which follows an opcode and describes its operands. */
enum { OPERATION = 7 << 3, CALLS = 2 << 3, JUMPS = 4 << 3 };

static const uint8_t *code_at(uintptr_t address)
{
    return (const uint8_t *)address;
}

static bool starts_with(uintptr_t address, const char *bytes)
{
    const uint8_t *code = code_at(address);
    while (*bytes && *code == (uint8_t)*bytes)
        code++, bytes++;
    return !*bytes;
}

static int32_t constant_at(const uint8_t *code)
{
    int32_t constant;
    __builtin_memcpy(&constant, code, sizeof constant);
    return constant;
}

/* Returns the opcode, past prefixes that only give hints. */
static const uint8_t *skip_hints(uintptr_t instruction)
{
    enum { BND = 0xf2, NOTRACK = 0x3e };
    const uint8_t *code = code_at(instruction);
    return code + (*code == BND || *code == NOTRACK);
}

/* 64-bit code gives a slot's distance from the end of the instruction. 32-bit code gives the slot's
   address, or its distance from a register that points to the GOT. */
static bool decode_slot(const uint8_t *modrm, LpOperand *operand)
{
    enum { NO_BASE = 5, HAS_INDEX = 4, LONG_DISPLACEMENT = 2 };
    int mode = *modrm >> 6, base = *modrm & 7;
    bool has_base = !IS_64_BIT && mode == LONG_DISPLACEMENT && base != HAS_INDEX;
    if (!has_base && (mode != 0 || base != NO_BASE))
        return false;
    uintptr_t origin = IS_64_BIT ? (uintptr_t)(modrm + 1 + sizeof(int32_t)) : 0;
    *operand = (LpOperand){has_base ? base : LP_NO_REGISTER,
                           origin + (uintptr_t)(intptr_t)constant_at(modrm + 1)};
    return true;
}

bool lp_cpu_decode_operand(uintptr_t instruction, LpOperand *operand)
{
    const uint8_t *code = skip_hints(instruction);
    return code[0] == INDIRECT &&
           ((code[1] & OPERATION) == CALLS || (code[1] & OPERATION) == JUMPS) &&
           decode_slot(code + 1, operand);
}

int lp_cpu_decode_load(uintptr_t instruction, LpOperand *operand)
{
    enum { WIDE_PREFIX = 0x48, HIGH_REGISTER = 4 };
    const uint8_t *code = code_at(instruction);
    int prefix = IS_64_BIT ? *code++ : WIDE_PREFIX;
    if ((prefix & ~HIGH_REGISTER) != WIDE_PREFIX || code[0] != LOAD ||
        !decode_slot(code + 1, operand))
        return LP_NO_REGISTER;
    return (prefix & HIGH_REGISTER) << 1 | (code[1] >> 3 & 7);
}

int lp_cpu_target_register(uintptr_t instruction)
{
    enum { HIGH_REGISTER_PREFIX = 0x41, IN_REGISTER = 3 };
    const uint8_t *code = skip_hints(instruction);
    bool is_high = IS_64_BIT && *code == HIGH_REGISTER_PREFIX;
    code += is_high;
    if (code[0] != INDIRECT || code[1] >> 6 != IN_REGISTER)
        return LP_NO_REGISTER;
    return is_high << 3 | (code[1] & 7);
}

static const char end_branch[] = "\xf3\x0f\x1e"; /* endbr32 or endbr64, less its last byte */

bool lp_cpu_decode_stub(uintptr_t address, LpStub *stub)
{
    enum { LONGEST = 17, R11 = 11, ECX = 1 };
    if (!lp_guest_can_read(address, LONGEST))
        return false;
    *stub = (LpStub){.instructions = 1,
                     .size = LONGEST,
                     .index_register = LP_NO_REGISTER,
                     .target_register = LP_NO_REGISTER};
    if (starts_with(address, end_branch)) {
        address += sizeof end_branch;
        stub->instructions++;
    }
    if (starts_with(address, IS_64_BIT ? "\x41\xbb" : "\xb9")) { /* mold's move of a constant */
        address += 1 + IS_64_BIT;
        stub->index_register = IS_64_BIT ? R11 : ECX;
        stub->index = (uint32_t)constant_at(code_at(address));
        address += sizeof(int32_t);
        stub->instructions++;
    }
    return (skip_hints(address)[1] & OPERATION) == JUMPS &&
           lp_cpu_decode_operand(address, &stub->slot);
}

bool lp_cpu_is_address_thunk(uintptr_t function)
{
    /* mov (%esp), REGISTER; ret */
    const uint32_t pattern = 0xc324048b, any_register = 0x00003800;
    return !IS_64_BIT && (lp_guest_word(function) & ~any_register) == pattern;
}

/* A resolver begins by loading the descriptor's second word through the result register, which
   holds nothing on entry to a C function. */
bool lp_cpu_is_tls_resolver(uintptr_t function)
{
    return lp_guest_can_read(function, 3 + IS_64_BIT) &&
           starts_with(function, IS_64_BIT ? "\x48\x8b\x40\x08" : "\x8b\x40\x04");
}

enum { CALL_SIZE = 5 };

bool lp_cpu_is_retpoline(uintptr_t instruction)
{
    static const char trap[] = "\xf3\x90\x0f\xae\xe8"; /* pause; lfence */
    return lp_guest_can_read(instruction, CALL_SIZE + sizeof trap - 1) &&
           *code_at(instruction) == CALL && starts_with(instruction + CALL_SIZE, trap);
}

bool lp_cpu_is_in_trampoline(uintptr_t instruction)
{
    enum { LONGEST = 40, LONGEST_OVERWRITE = 5 };
    if (!lp_guest_can_read(instruction - LONGEST, LONGEST + 1))
        return lp_cpu_is_retpoline(instruction);
    for (uintptr_t call = instruction; call >= instruction - LONGEST; call--) {
        if (*code_at(call) != CALL || !lp_cpu_is_retpoline(call))
            continue;
        uintptr_t landing = call + CALL_SIZE + code_at(call)[1];
        return instruction == call || instruction == landing ||
               (*code_at(instruction) == RETURN && instruction - landing <= LONGEST_OVERWRITE);
    }
    return false;
}

/* setcontext ends in a return. */
bool lp_cpu_ends_context_switch(uintptr_t instruction)
{
    (void)instruction;
    return false;
}

/* Returns the distance of a direct jump from its own first byte, or 0 for any other bytes. */
static int64_t distance_of_jump(const uint8_t *code, size_t size)
{
    enum {
        SHORT_JUMP = 0xeb,
        SHORT_BRANCH = 0x70,
        NEAR_JUMP = 0xe9,
        ESCAPE = 0x0f,
        NEAR_BRANCH = 0x80
    };
    if (size >= 2 && (code[0] == SHORT_JUMP || (code[0] & 0xf0) == SHORT_BRANCH))
        return 2 + (int8_t)code[1];
    if (size >= 5 && code[0] == NEAR_JUMP)
        return 5 + (int64_t)constant_at(code + 1);
    if (size >= 6 && code[0] == ESCAPE && (code[1] & 0xf0) == NEAR_BRANCH)
        return 6 + (int64_t)constant_at(code + 2);
    return 0;
}

bool lp_cpu_may_hold_loop(uintptr_t start, uintptr_t end)
{
    enum { SHORTEST_BODY = 3 };
    if (!lp_guest_can_read(start, end - start))
        return false;
    for (uintptr_t at = start; at < end; at++) {
        int64_t back = -distance_of_jump(code_at(at), end - at);
        if (back >= SHORTEST_BODY && (uint64_t)back < at - start)
            return true;
    }
    return false;
}

bool lp_cpu_ticks_steadily(void)
{
    const unsigned power_management = 0x80000007, invariant_counter = 1 << 8;
    unsigned a, b, c, d;
    return __get_cpuid(power_management, &a, &b, &c, &d) && d & invariant_counter;
}
