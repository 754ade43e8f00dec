/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/cpu/cpu.h"

#ifdef __x86_64__
/* The list's first word holds two offsets into the area in which the function saved its registers.
   The upper half is that of the next floating-point register. The third word points to the area. */
uintptr_t lp_cpu_double_in_list(uintptr_t list, LpPassedArguments passed)
{
    enum { REGISTER_BYTES = 16, AREA_BYTES = 176 };
    uintptr_t offset = (lp_guest_word(list) >> 32) + (uintptr_t)passed.doubles * REGISTER_BYTES;
    return offset < AREA_BYTES ? lp_guest_word(list + 2 * LP_WORD) + offset : 0;
}

/* The lower half of the list's first word is the offset of the next integer register. */
uintptr_t lp_cpu_integer_in_list(uintptr_t list, LpPassedArguments passed)
{
    enum { INTEGER_REGISTERS = 6 };
    uintptr_t offset = (uint32_t)lp_guest_word(list) + (uintptr_t)passed.integers * LP_WORD;
    return offset < INTEGER_REGISTERS * LP_WORD ? lp_guest_word(list + 2 * LP_WORD) + offset : 0;
}
#else
/* The list is a pointer to the arguments on the stack. */
uintptr_t lp_cpu_double_in_list(uintptr_t list, LpPassedArguments passed)
{
    return list + passed.bytes;
}

uintptr_t lp_cpu_integer_in_list(uintptr_t list, LpPassedArguments passed)
{
    return list + passed.bytes;
}
#endif
