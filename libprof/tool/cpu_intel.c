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

UInt lp_cpu_decode_stub(Addr stub, LpOperand *operand)
{
    enum { LONGEST = 11, END_BRANCH_SIZE = 4, MODRM_OPERATION = 7 << 3 };
    if (!lp_guest_can_read(stub, LONGEST))
        return 0;
    bool has_end_branch = VG_(memcmp)(lp_guest_pointer(stub), "\xf3\x0f\x1e", 3) == 0;
    Addr jump = stub + (has_end_branch ? END_BRANCH_SIZE : 0);
    const UChar *code = lp_guest_pointer(lp_cpu_skip_hints(jump));
    if ((code[1] & MODRM_OPERATION) != LP_MODRM_JUMP || !lp_cpu_decode_operand(jump, operand))
        return 0;
    return 1 + has_end_branch;
}

bool lp_cpu_ticks_steadily(void)
{
    const unsigned power_management = 0x80000007, invariant_counter = 1 << 8;
    unsigned a, b, c, d;
    return __get_cpuid(power_management, &a, &b, &c, &d) && d & invariant_counter;
}
