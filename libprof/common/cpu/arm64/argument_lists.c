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
