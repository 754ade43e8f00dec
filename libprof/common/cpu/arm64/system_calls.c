/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The system calls that arm64 has besides the generic ones. */
#include "common/cpu/cpu.h"

#include <asm/unistd.h>

/* NOLINTNEXTLINE(readability-non-const-parameter): other CPUs rewrite the arguments. */
uint32_t lp_cpu_generic_system_call(uint32_t number, uintptr_t *arguments)
{
    (void)arguments;
    if (number == __NR_accept)
        return __NR_accept4;
    return number == __NR_semop ? LP_NR_SEMTIMEDOP : number;
}
