#include "tool/cpu.h"

#if defined(VGA_amd64)

#include <libvex_guest_amd64.h>

#include "tool/guest_state.h"

#define REGISTER(name) offsetof(VexGuestAMD64State, guest_##name)

bool lp_cpu_decode_operand(Addr instruction, LpOperand *operand)
{
    enum { RIP_RELATIVE = 5, SIZE = 6 };
    Addr opcode = lp_cpu_skip_hints(instruction);
    const UChar *code = lp_guest_pointer(opcode);
    if (code[0] != LP_OPCODE_INDIRECT ||
        (code[1] != (LP_MODRM_CALL | RIP_RELATIVE) && code[1] != (LP_MODRM_JUMP | RIP_RELATIVE)))
        return false;
    Int distance;
    VG_(memcpy)(&distance, code + 2, sizeof distance);
    *operand = (LpOperand){LP_NO_BASE, opcode + SIZE + (Addr)(Long)distance};
    return true;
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
