/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The constants and inline functions of common/cpu/cpu.h, for arm64. x86/facts.h explains each. */
#ifndef LP_ARM64_FACTS_H
#define LP_ARM64_FACTS_H

#include "common/base/text.h"

#define LP_CALL_PUSH ((uintptr_t)0)

enum {
    LP_CPU_LINK_REGISTER = 30,
    LP_CPU_RESULT_REGISTER = 0,
    LP_CPU_STACK_REGISTER = 31,
    LP_CPU_REGISTER_COUNT = 32,
    LP_CPU_CALL_ALIGNMENT = 16,
    LP_CPU_STUB_SIZE = 16,
    LP_CPU_PLT_HEADER_SIZE = 32,
    LP_CPU_O_NOFOLLOW = 0100000,
    LP_CPU_IS_OFTEN_EMULATED = true,
};

#define LP_CPU_O_DIRECT 0200000

#define LP_CPU_VDSO_CALLS "gettimeofday "
#define LP_CPU_VDSO_GETRANDOM_SINCE LP_LINUX(6, 12)

// clang-format off
#define LP_CPU_REGISTERS(EACH) \
    EACH(X0) EACH(X1) EACH(X2) EACH(X3) EACH(X4) EACH(X5) EACH(X6) EACH(X7) \
    EACH(X8) EACH(X9) EACH(X10) EACH(X11) EACH(X12) EACH(X13) EACH(X14) EACH(X15) \
    EACH(X16) EACH(X17) EACH(X18) EACH(X19) EACH(X20) EACH(X21) EACH(X22) EACH(X23) \
    EACH(X24) EACH(X25) EACH(X26) EACH(X27) EACH(X28) EACH(X29) EACH(X30) EACH(XSP)
#define LP_CPU_ARGUMENT_REGISTERS {0, 1, 2, 3, 4, 5, 6, 7, -1}
#define LP_CPU_FLOAT_REGISTER guest_Q0 /* holds the first floating-point argument */
#define LP_RELOCATION(name) R_AARCH64_##name
#define LP_RELOCATION_OF_WORD R_AARCH64_ABS64
#define LP_NR_SEMTIMEDOP __NR_semtimedop

#define LP_CPU_SKIP_UNLESS(name, flag, target) \
    ".pushsection .text\n.balign 4\n.globl " name "\n" name ":\n" \
    "adrp x16, " flag "\nldrb w16, [x16, :lo12:" flag "]\ncbz w16, 1f\nb " target "\n" \
    "1: ret\n.popsection"
// clang-format on

static inline uintptr_t lp_cpu_got_offset(const uint8_t *plt)
{
    (void)plt;
    return 0;
}

/* A branch reaches 128 MB, and linkers bridge a longer distance with a veneer. glibc's start-up
   code has a veneer of its own for main. To avoid errata of the Cortex-A53, linkers also move
   single instructions out of their functions. */
static inline LpLinkerCode lp_cpu_linker_code(const char *name)
{
    if (lp_is_listed(name, "e843419@* __erratum_* __CortexA53843419_* "))
        return LP_MOVED_INSTRUCTION;
    bool is_veneer = lp_is_listed(name, "__AArch64* __wrap_main ") ||
                     (lp_starts_with(name, "__") && lp_contains(name, "_veneer"));
    return is_veneer ? LP_VENEER : LP_ORDINARY_CODE;
}

/* The counter may tick as slowly as once a microsecond. It is multiplied by 1024, so that a tick is
   shorter than a nanosecond. */
static inline uint64_t lp_cpu_ticks(void)
{
    uint64_t count;
    __asm__ volatile("mrs %0, cntvct_el0" : "=r"(count));
    return count << 10;
}

static inline __attribute__((always_inline)) intptr_t lp_cpu_system_call(uintptr_t number,
                                                                         uintptr_t a, uintptr_t b,
                                                                         uintptr_t c, uintptr_t d,
                                                                         uintptr_t e)
{
    register uintptr_t x8 __asm__("x8") = number, x0 __asm__("x0") = a, x1 __asm__("x1") = b;
    register uintptr_t x2 __asm__("x2") = c, x3 __asm__("x3") = d, x4 __asm__("x4") = e;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4) : "memory");
    return (intptr_t)x0;
}

#endif
