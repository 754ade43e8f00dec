/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/cpu.h"

#if defined(VGA_amd64)

#include <libvex_guest_amd64.h>

#include "tool/guest_state.h"

#define REGISTER(name) offsetof(VexGuestAMD64State, guest_##name)

enum { RIP_RELATIVE = 5 };

static LpOperand relative_operand(Addr distance_at)
{
    Int distance;
    __builtin_memcpy(&distance, lp_guest_pointer(distance_at), sizeof distance);
    return (LpOperand){LP_NO_BASE, distance_at + sizeof distance + (Addr)(Long)distance};
}

bool lp_cpu_decode_operand(Addr instruction, LpOperand *operand)
{
    Addr opcode = lp_cpu_skip_hints(instruction);
    const UChar *code = lp_guest_pointer(opcode);
    if (code[0] != LP_OPCODE_INDIRECT ||
        (code[1] != (LP_MODRM_CALL | RIP_RELATIVE) && code[1] != (LP_MODRM_JUMP | RIP_RELATIVE)))
        return false;
    *operand = relative_operand(opcode + 2);
    return true;
}

Int lp_cpu_decode_load(Addr instruction, LpOperand *operand)
{
    enum { WIDE = 0x48, HIGH_REGISTER = 4, ADDRESSING = 0xc7 };
    const UChar *code = lp_guest_pointer(instruction);
    if ((code[0] & ~HIGH_REGISTER) != WIDE || code[1] != LP_OPCODE_LOAD ||
        (code[2] & ADDRESSING) != RIP_RELATIVE)
        return -1;
    *operand = relative_operand(instruction + 3);
    return (code[0] & HIGH_REGISTER) << 1 | (code[2] >> 3 & 7);
}

UInt lp_cpu_decode_index_move(Addr instruction, Int *offset)
{
    if (VG_(memcmp)(lp_guest_pointer(instruction), "\x41\xbb", 2) != 0) /* mov $N, %r11d */
        return 0;
    *offset = REGISTER(R11);
    return 2 + sizeof(UInt);
}

bool lp_cpu_is_address_thunk(Addr function)
{
    (void)function;
    return false;
}

Int lp_cpu_argument_offset(unsigned number)
{
    static const Int registers[] = {REGISTER(RDI), REGISTER(RSI), REGISTER(RDX),
                                    REGISTER(RCX), REGISTER(R8),  REGISTER(R9)};
    return registers[number];
}

Int lp_cpu_result_offset(void)
{
    return REGISTER(RAX);
}

#endif
