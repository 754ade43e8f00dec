/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Recognises the few arm64 instructions that show which function a call goes to. Forming an address
   takes two instructions: ADRP puts the page in a register, and a later instruction adds the
   offset. */
#include "common/cpu/cpu.h"
#include "common/cpu/loops.h"

enum { SIZE = 4, X16 = 16, X17 = 17 };

typedef struct {
    uint32_t mask, bits;
} Pattern;

static const Pattern adrp = {0x9f000000, 0x90000000};
static const Pattern load = {0xffc00000, 0xf9400000};        /* ldr xD, [xN, #offset] */
static const Pattern move = {0xffe0ffe0, 0xaa0003e0};        /* mov xD, xM */
static const Pattern to_register = {0xffdffc1f, 0xd61f0000}; /* br or blr xN */
static const Pattern hint = {0xfffff01f, 0xd503201f};        /* such as nop, bti and paciasp */
static const Pattern bti = {0xffffff3f, 0xd503241f};
static const Pattern adrp_x16 = {0x9f00001f, 0x90000010};
static const Pattern add_x16 = {0xffc003ff, 0x91000210};  /* add x16, x16, #offset */
static const Pattern load_x17 = {0xffc003ff, 0xf9400211}; /* ldr x17, [x16, #offset] */

static const uint32_t br_x16 = 0xd61f0200, br_x17 = 0xd61f0220, ret = 0xd65f03c0;

/* Returns the instruction at an address. If that cannot be read, returns 0, which is no
   instruction. */
static uint32_t code_at(uintptr_t address)
{
    return address % SIZE == 0 && lp_guest_can_read(address, SIZE) ? *(const uint32_t *)address : 0;
}

static bool is(Pattern pattern, uint32_t code)
{
    return (code & pattern.mask) == pattern.bits;
}

static int destination_of(uint32_t code)
{
    return (int)(code & 31);
}

static int base_of(uint32_t code)
{
    return (int)(code >> 5 & 31);
}

static uintptr_t page_of_adrp(uintptr_t address)
{
    enum { PAGE = 4096, SIGN = 1 << 20 };
    uint32_t code = code_at(address);
    intptr_t pages = (intptr_t)(((code >> 5 & 0x7ffff) << 2 | (code >> 29 & 3)) ^ SIGN) - SIGN;
    return address - address % PAGE + (uintptr_t)pages * PAGE;
}

static LpOperand operand_of_load(uintptr_t adrp_address, uint32_t code)
{
    return (LpOperand){LP_NO_REGISTER, page_of_adrp(adrp_address) + (code >> 10 & 0xfff) * LP_WORD};
}

/* No arm64 instruction branches through memory. So this recognises only the last instruction of a
   PLT stub. */
bool lp_cpu_decode_operand(uintptr_t instruction, LpOperand *operand)
{
    if (code_at(instruction) != br_x17)
        return false;
    uintptr_t at = instruction - SIZE;
    at -= is(hint, code_at(at)) ? SIZE : 0;
    at -= is(add_x16, code_at(at)) ? SIZE : 0;
    if (!is(load_x17, code_at(at)) || !is(adrp_x16, code_at(at - SIZE)))
        return false;
    *operand = operand_of_load(at - SIZE, code_at(at));
    return true;
}

/* The search for the ADRP goes far back, since a compiler may have lifted it out of a loop. */
int lp_cpu_decode_load(uintptr_t instruction, LpOperand *operand)
{
    enum { FARTHEST = 128 * SIZE };
    uint32_t code = code_at(instruction);
    if (!is(load, code) || base_of(code) == LP_CPU_STACK_REGISTER)
        return LP_NO_REGISTER;
    for (uintptr_t at = instruction - SIZE; instruction - at <= FARTHEST; at -= SIZE) {
        uint32_t earlier = code_at(at);
        if (is(adrp, earlier) && destination_of(earlier) == base_of(code)) {
            *operand = operand_of_load(at, code);
            return destination_of(code);
        }
    }
    return LP_NO_REGISTER;
}

/* A tail call must go through x16 or x17 to pass a BTI check. So its target is often moved into one
   of those from the register that it was loaded into. */
int lp_cpu_target_register(uintptr_t instruction)
{
    enum { LONGEST_EPILOGUE = 16 * SIZE };
    uint32_t code = code_at(instruction);
    if (!is(to_register, code))
        return LP_NO_REGISTER;
    int target = base_of(code);
    if (target != X16 && target != X17)
        return target;
    for (uintptr_t at = instruction - SIZE; instruction - at <= LONGEST_EPILOGUE; at -= SIZE) {
        uint32_t earlier = code_at(at);
        if (destination_of(earlier) == target)
            return is(move, earlier) ? (int)(earlier >> 16 & 31) : target;
    }
    return target;
}

/* A stub that authenticates its target is left to run as it is. */
bool lp_cpu_decode_stub(uintptr_t address, LpStub *stub)
{
    uintptr_t start = address + (is(bti, code_at(address)) ? SIZE : 0), last = start + SIZE + SIZE;
    bool adds = is(add_x16, code_at(last));
    last += adds ? SIZE : 0;
    LpOperand slot;
    if (!is(adrp_x16, code_at(start)) || !lp_cpu_decode_operand(last, &slot))
        return false;
    uint32_t size = (uint32_t)(last + SIZE - address);
    *stub = (LpStub){.instructions = size / SIZE,
                     .size = size,
                     .slot = slot,
                     .index_register = X16,
                     .index = adds ? slot.displacement : page_of_adrp(start),
                     .target_register = X17};
    return true;
}

bool lp_cpu_is_address_thunk(uintptr_t function)
{
    (void)function;
    return false;
}

/* A TLS resolver either returns the descriptor's second word, or begins by saving x1 and x2, which
   no C function needs to preserve. */
bool lp_cpu_is_tls_resolver(uintptr_t function)
{
    static const Pattern push_x1_x2 = {0xffc07fff, 0xa9800be1};
    const uint32_t load_second_word = 0xf9400400;
    while (is(hint, code_at(function)))
        function += SIZE;
    uint32_t first = code_at(function);
    return is(push_x1_x2, first) || (first == load_second_word && code_at(function + SIZE) == ret);
}

bool lp_cpu_is_retpoline(uintptr_t instruction)
{
    (void)instruction;
    return false;
}

/* Returns how many instructions a direct jump goes back, or 0 for any other instruction. */
static uint32_t steps_back(uint32_t code)
{
    static const struct {
        Pattern pattern;
        unsigned first_bit, bits; /* of the signed distance */
    } jumps[] = {
        {{0xfc000000, 0x14000000}, 0, 26}, /* b */
        {{0xff000000, 0x54000000}, 5, 19}, /* b.cond */
        {{0x7e000000, 0x34000000}, 5, 19}, /* cbz and cbnz */
        {{0x7e000000, 0x36000000}, 5, 14}, /* tbz and tbnz */
    };
    for (size_t i = 0; i < LP_LENGTH(jumps); i++) {
        uint32_t range = 1U << jumps[i].bits, distance = code >> jumps[i].first_bit & (range - 1);
        if (is(jumps[i].pattern, code) && distance >= range / 2)
            return range - distance;
    }
    return 0;
}

bool lp_cpu_may_hold_loop(uintptr_t start, uintptr_t end)
{
    if (!lp_guest_can_read(start, end - start))
        return false;
    for (uintptr_t at = start; at < end; at += SIZE) {
        uintptr_t back = (uintptr_t)steps_back(*(const uint32_t *)at) * SIZE;
        if (back && back < at - start)
            return true;
    }
    return false;
}

/* Returns the size in bytes of the veneer that begins here, or 0. */
static uintptr_t size_of_veneer(uintptr_t start)
{
    const uint32_t load_x16_from_8 = 0x58000050, load_x16_from_16 = 0x58000090;
    const uint32_t adr_x17 = 0x10000011, add_x17_to_x16 = 0x8b110210;
    uint32_t code[4];
    for (size_t i = 0; i < LP_LENGTH(code); i++)
        code[i] = code_at(start + i * SIZE);
    size_t length = 0;
    if (code[0] == load_x16_from_8)
        length = 2;
    else if (is(adrp_x16, code[0]) && is(add_x16, code[1]))
        length = 3;
    else if (code[0] == load_x16_from_16 && code[1] == adr_x17 && code[2] == add_x17_to_x16)
        length = 4;
    return length && code[length - 1] == br_x16 ? length * SIZE : 0;
}

bool lp_cpu_is_in_trampoline(uintptr_t instruction)
{
    enum { LONGEST = 4 * SIZE };
    for (uintptr_t distance = 0; distance < LONGEST; distance += SIZE)
        if (size_of_veneer(instruction - distance) > distance)
            return true;
    return false;
}

/* A function that merely frees its locals also sets the stack pointer, but takes it from x29. */
bool lp_cpu_ends_context_switch(uintptr_t instruction)
{
    enum { FARTHEST = 96 * SIZE, X29 = 29 };
    static const Pattern move_to_sp = {0xfffffc1f, 0x9100001f}, bl = {0xfc000000, 0x94000000};
    if (code_at(instruction) != br_x16)
        return false;
    for (uintptr_t at = instruction - SIZE; instruction - at <= FARTHEST; at -= SIZE) {
        uint32_t earlier = code_at(at);
        if (is(move_to_sp, earlier))
            return base_of(earlier) != X29;
        if (earlier == ret || is(bl, earlier) || is(to_register, earlier))
            break;
    }
    return false;
}

/* The architecture requires a counter of constant rate. */
bool lp_cpu_ticks_steadily(void)
{
    return true;
}
