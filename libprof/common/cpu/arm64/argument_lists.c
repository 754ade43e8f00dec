/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/cpu/cpu.h"

/* The list's third word points to the end of the area in which the function saved its
   floating-point registers. The upper half of the fourth is the next one's offset from there. */
uintptr_t lp_cpu_double_in_list(uintptr_t list, LpPassedArguments passed)
{
    enum { REGISTER_BYTES = 16 };
    intptr_t offset = (int32_t)(lp_guest_word(list + 3 * LP_WORD) >> 32) +
                      (intptr_t)passed.doubles * REGISTER_BYTES;
    return offset < 0 ? lp_guest_word(list + 2 * LP_WORD) + (uintptr_t)offset : 0;
}

/* The list's second word and the lower half of its fourth say the same of the integer registers. */
uintptr_t lp_cpu_integer_in_list(uintptr_t list, LpPassedArguments passed)
{
    intptr_t offset =
        (int32_t)lp_guest_word(list + 3 * LP_WORD) + (intptr_t)passed.integers * (intptr_t)LP_WORD;
    return offset < 0 ? lp_guest_word(list + LP_WORD) + (uintptr_t)offset : 0;
}
