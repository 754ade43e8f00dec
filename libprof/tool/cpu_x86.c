/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/cpu.h"

#if defined(VGA_x86)

#include <libvex_guest_x86.h>

#include "tool/guest_state.h"

#define REGISTER(name) offsetof(VexGuestX86State, guest_##name)

static bool decode_memory_operand(const UChar *code, LpOperand *operand)
{
    enum { ABSOLUTE = 5, HAS_INDEX = 4, LONG_DISPLACEMENT = 2 };
    static const Int registers[] = {REGISTER(EAX), REGISTER(ECX), REGISTER(EDX), REGISTER(EBX),
                                    REGISTER(ESP), REGISTER(EBP), REGISTER(ESI), REGISTER(EDI)};
    unsigned mode = code[1] >> 6, base = code[1] & 7;
    if (mode == 0 && base == ABSOLUTE)
        operand->base = LP_NO_BASE;
    else if (mode == LONG_DISPLACEMENT && base != HAS_INDEX)
        operand->base = registers[base];
    else
        return false;
    VG_(memcpy)(&operand->displacement, code + 2, sizeof operand->displacement);
    return true;
}

bool lp_cpu_decode_operand(Addr instruction, LpOperand *operand)
{
    const UChar *code = lp_guest_pointer(lp_cpu_skip_hints(instruction));
    return code[0] == LP_OPCODE_INDIRECT && decode_memory_operand(code, operand);
}

Int lp_cpu_decode_load(Addr instruction, LpOperand *operand)
{
    const UChar *code = lp_guest_pointer(instruction);
    return code[0] == LP_OPCODE_LOAD && decode_memory_operand(code, operand) ? code[1] >> 3 & 7
                                                                             : -1;
}

UInt lp_cpu_decode_index_move(Addr instruction, Int *offset)
{
    enum { MOVE_TO_ECX = 0xb9 };
    if (*(const UChar *)lp_guest_pointer(instruction) != MOVE_TO_ECX)
        return 0;
    *offset = REGISTER(ECX);
    return 1 + sizeof(UInt);
}

bool lp_cpu_is_address_thunk(Addr function)
{
    /* mov (%esp), REGISTER; ret */
    const UInt pattern = 0xc324048b, any_register = 0x00003800;
    return (lp_guest_word(function) & ~any_register) == pattern;
}

Int lp_cpu_argument_offset(unsigned number)
{
    (void)number;
    return -1;
}

Int lp_cpu_result_offset(void)
{
    return REGISTER(EAX);
}

#endif
