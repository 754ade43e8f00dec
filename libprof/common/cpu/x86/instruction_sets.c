/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The command's disassembler, for x86-64 and i386. */
#include <elf.h>

#include "common/cpu/instruction_set.h"

static uint64_t target_of(const cs_insn *instruction)
{
    const cs_x86 *x86 = &instruction->detail->x86;
    bool is_direct = x86->op_count == 1 && x86->operands[0].type == X86_OP_IMM;
    return is_direct ? (uint64_t)x86->operands[0].imm : 0;
}

const LpInstructionSet lp_x86_instruction_sets[] = {
    {EM_X86_64, CS_ARCH_X86, CS_MODE_64, 1, 3, target_of, NULL},
    {EM_386, CS_ARCH_X86, CS_MODE_32, 1, 3, target_of, NULL},
    {0},
};
