/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The command's disassembler, for arm64. */
#include <elf.h>

#include "common/cpu/instruction_set.h"

/* The target comes last, after the register and the bit that a branch may test. */
static uint64_t target_of(const cs_insn *instruction)
{
    const cs_arm64 *arm64 = &instruction->detail->arm64;
    if (!arm64->op_count)
        return 0;
    const cs_arm64_op *last = &arm64->operands[arm64->op_count - 1];
    return last->type == ARM64_OP_IMM ? (uint64_t)last->imm : 0;
}

/* Capstone 4 knows the instructions of branch protection only as numbered hints. */
static const char *better_text_of(const cs_insn *instruction)
{
    enum { HINT_NUMBER = 0x7f << 5 };
    static const char *const hints[] = {
        [7] = "xpaclri",    [12] = "autia1716", [25] = "paciasp", [27] = "pacibsp",
        [29] = "autiasp",   [31] = "autibsp",   [32] = "bti",     [34] = "bti     c",
        [36] = "bti     j", [38] = "bti     jc"};
    uint32_t code;
    __builtin_memcpy(&code, instruction->bytes, sizeof code);
    uint32_t number = (code & HINT_NUMBER) >> 5;
    bool is_hint = (code & ~(uint32_t)HINT_NUMBER) == 0xd503201f;
    return is_hint && number < LP_LENGTH(hints) ? hints[number] : NULL;
}

const LpInstructionSet lp_arm64_instruction_sets[] = {
    {EM_AARCH64, CS_ARCH_ARM64, CS_MODE_LITTLE_ENDIAN, 4, 4, target_of, better_text_of},
    {0},
};
