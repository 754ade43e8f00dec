/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What x86 and amd64 have in common. */
#include "tool/cpu.h"

#include <cpuid.h>

#include "tool/guest_state.h"

Addr lp_cpu_skip_hints(Addr instruction)
{
    enum { BND = 0xf2, NOTRACK = 0x3e };
    const UChar *code = lp_guest_pointer(instruction);
    return instruction + (*code == BND || *code == NOTRACK);
}

bool lp_cpu_decode_stub(Addr address, LpStub *stub)
{
    enum { LONGEST = 17, END_BRANCH_SIZE = 4, MODRM_OPERATION = 7 << 3 };
    if (!lp_guest_can_read(address, LONGEST))
        return false;
    *stub = (LpStub){.instructions = 1, .index_register = -1};
    if (VG_(memcmp)(lp_guest_pointer(address), "\xf3\x0f\x1e", 3) == 0) {
        address += END_BRANCH_SIZE;
        stub->instructions++;
    }
    UInt move_size = lp_cpu_decode_index_move(address, &stub->index_register);
    if (move_size) {
        address += move_size;
        stub->instructions++;
        const void *index = lp_guest_pointer(address - sizeof stub->index);
        VG_(memcpy)(&stub->index, index, sizeof stub->index);
    }
    const UChar *code = lp_guest_pointer(lp_cpu_skip_hints(address));
    return (code[1] & MODRM_OPERATION) == LP_MODRM_JUMP &&
           lp_cpu_decode_operand(address, &stub->slot);
}

Int lp_cpu_target_register(Addr instruction)
{
    enum { HIGH_REGISTER = 0x41, IN_REGISTER = 3 };
    const UChar *code = lp_guest_pointer(lp_cpu_skip_hints(instruction));
    bool is_high = VG_WORDSIZE == 8 && *code == HIGH_REGISTER;
    code += is_high;
    if (code[0] != LP_OPCODE_INDIRECT || code[1] >> 6 != IN_REGISTER)
        return -1;
    return is_high << 3 | (code[1] & 7);
}

enum { CALL = 0xe8, CALL_SIZE = 5, TRAP_SIZE = 5 };

bool lp_cpu_is_retpoline(Addr instruction)
{
    const UChar *code = lp_guest_pointer(instruction);
    return lp_guest_can_read(instruction, CALL_SIZE + TRAP_SIZE) && *code == CALL &&
           VG_(memcmp)(code + CALL_SIZE, "\xf3\x90\x0f\xae\xe8", TRAP_SIZE) ==
               0; /* pause; lfence */
}

bool lp_cpu_is_in_retpoline(Addr instruction)
{
    enum { LONGEST = 40, RETURN = 0xc3, LONGEST_OVERWRITE = 5 };
    if (!lp_guest_can_read(instruction - LONGEST, LONGEST + 1))
        return lp_cpu_is_retpoline(instruction);
    for (Addr call = instruction; call >= instruction - LONGEST; call--) {
        const UChar *code = lp_guest_pointer(call);
        if (*code != CALL || !lp_cpu_is_retpoline(call))
            continue;
        Addr landing = call + CALL_SIZE + code[1];
        bool is_return = *(const UChar *)lp_guest_pointer(instruction) == RETURN;
        return instruction == call || instruction == landing ||
               (is_return && instruction - landing <= LONGEST_OVERWRITE);
    }
    return false;
}

bool lp_cpu_ticks_steadily(void)
{
    const unsigned power_management = 0x80000007, invariant_counter = 1 << 8;
    unsigned a, b, c, d;
    return __get_cpuid(power_management, &a, &b, &c, &d) && d & invariant_counter;
}
