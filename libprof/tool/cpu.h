/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What differs from one CPU to another. Each has a cpu_NAME.c. */
#ifndef LP_CPU_H
#define LP_CPU_H

#include "tool/valgrind_api.h"

/* The memory operand of an indirect call or jump. */
typedef struct {
    enum { LP_NO_BASE = -1 } base; /* else the guest-state offset of a register */
    Addr displacement;
} LpOperand;

/* Recognises a call or jump through memory that could be a GOT slot. */
bool lp_cpu_decode_operand(Addr instruction, LpOperand *operand);

/* Recognises a load of a register from what could be a GOT slot. Returns its number, or -1. */
Int lp_cpu_decode_load(Addr instruction, LpOperand *operand);

/* Recognises the move of a constant with which mold's PLT stubs begin. Returns its length, or 0.
   The constant is its last four bytes, and fills the register at the guest-state `offset`. */
UInt lp_cpu_decode_index_move(Addr instruction, Int *offset);

/* Says whether a function does no more than tell its caller where it is. */
bool lp_cpu_is_address_thunk(Addr function);

enum { LP_MOST_REGISTERS = 16 };

/* Where these lie in the guest state. An argument without a register gives -1. */
Int lp_cpu_argument_offset(unsigned number);
Int lp_cpu_result_offset(void);

/* The rest is common to x86 and amd64. */

typedef struct {
    UInt instructions;
    LpOperand slot;     /* that it jumps through */
    Int index_register; /* the guest-state offset of a register that it sets first, or -1 */
    UInt index;         /* what it sets it to, by which the loader knows the function to bind */
} LpStub;

/* Recognises a PLT stub that does no more than LpStub can say. */
bool lp_cpu_decode_stub(Addr address, LpStub *stub);

/* The number of the register that a call or jump goes through, or -1. */
Int lp_cpu_target_register(Addr instruction);

/* A retpoline is a call, a trap for speculation, and a return to an address that was overwritten.
   The first tells its call, and the second any of its instructions. */
bool lp_cpu_is_retpoline(Addr instruction);
bool lp_cpu_is_in_retpoline(Addr instruction);

/* Returns the address of the opcode, past prefixes that only give hints. */
Addr lp_cpu_skip_hints(Addr instruction);

/* Whether the ticks come at one rate, whatever the CPU's speed and sleep state. */
bool lp_cpu_ticks_steadily(void);

static inline ULong lp_cpu_ticks(void)
{
    return __builtin_ia32_rdtsc();
}

enum {
    LP_OPCODE_LOAD = 0x8b,
    LP_OPCODE_INDIRECT = 0xff,
    LP_MODRM_CALL = 2 << 3,
    LP_MODRM_JUMP = 4 << 3
};

#endif
