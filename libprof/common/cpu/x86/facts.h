/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The constants and inline functions of common/cpu/cpu.h, for x86-64 and i386. */
#ifndef LP_X86_FACTS_H
#define LP_X86_FACTS_H

#include "common/base/host.h"

/* How many bytes a call pushes. It is 0 on a CPU that keeps the return address in a register. A
   unit test builds the engine with 0 too. */
#ifndef LP_CALL_PUSH
#define LP_CALL_PUSH sizeof(uintptr_t)
#endif

enum {
    LP_CPU_LINK_REGISTER = -1, /* none: the return address is on the stack */
    LP_CPU_RESULT_REGISTER = 0,
    LP_CPU_STACK_REGISTER = 4,
    LP_CPU_CALL_ALIGNMENT = 16, /* of the stack pointer, before a call */
    LP_CPU_STUB_SIZE = 16,
    LP_CPU_O_NOFOLLOW = 0400000,      /* the flag of open, which Valgrind's headers lack */
    LP_CPU_IS_OFTEN_EMULATED = false, /* whether programs often run under qemu-user */
};

#define LP_CPU_O_DIRECT 040000

/* LP_CPU_VDSO_CALLS lists the vDSO's calls other than clock_gettime and its relatives.
   LP_CPU_VDSO_GETRANDOM_SINCE is the first release of Linux whose vDSO has getrandom. */
#define LP_CPU_VDSO_CALLS "gettimeofday time getcpu "
#define LP_CPU_VDSO_GETRANDOM_SINCE (sizeof(uintptr_t) == 8 ? LP_LINUX(6, 11) : UINT32_MAX)

/* Registers are named as in Valgrind's guest state, relocations as in <elf.h>, and system calls as
   in Linux. A file that uses one of these names must include the header that defines it. The list
   of argument registers ends with -1; further arguments are on the stack. */
// clang-format off
#ifdef __x86_64__
#define LP_CPU_REGISTERS(EACH) \
    EACH(RAX) EACH(RCX) EACH(RDX) EACH(RBX) EACH(RSP) EACH(RBP) EACH(RSI) EACH(RDI) \
    EACH(R8) EACH(R9) EACH(R10) EACH(R11) EACH(R12) EACH(R13) EACH(R14) EACH(R15)
#define LP_CPU_ARGUMENT_REGISTERS {7, 6, 2, 1, 8, 9, -1}
#define LP_CPU_FLOAT_REGISTER guest_YMM0 /* holds the first floating-point argument */
#define LP_RELOCATION(name) R_X86_64_##name
#define LP_RELOCATION_OF_WORD R_X86_64_64
#define LP_NR_SEMTIMEDOP __NR_semtimedop
enum { LP_CPU_REGISTER_COUNT = 16, LP_CPU_PLT_HEADER_SIZE = 32 };
#else
#define LP_CPU_REGISTERS(EACH) \
    EACH(EAX) EACH(ECX) EACH(EDX) EACH(EBX) EACH(ESP) EACH(EBP) EACH(ESI) EACH(EDI)
#define LP_CPU_ARGUMENT_REGISTERS {-1}
#define LP_RELOCATION(name) R_386_##name
#define LP_RELOCATION_OF_WORD R_386_32
#define R_386_JUMP_SLOT R_386_JMP_SLOT
#define LP_NR_SEMTIMEDOP __NR_semtimedop_time64
enum { LP_CPU_REGISTER_COUNT = 8, LP_CPU_PLT_HEADER_SIZE = 16 };
#endif

/* Assembly for a function that jumps to `target` if the bool `flag` is set, and otherwise
   returns. */
#define LP_CPU_SKIP_UNLESS(name, flag, target) \
    ".pushsection .text\n.globl " name "\n" name ":\n" \
    "cmpb $0, " flag "\njne " target "\nret\n.popsection"
// clang-format on

/* Code may reach its GOT slots from a register. Given the PLT's first LP_CPU_STUB_SIZE bytes, this
   returns how many bytes past .got.plt that register points. On i386 the register is %ebx, and mold
   points it to .got instead of .got.plt. The PLT reveals that, since it reaches the second word of
   .got.plt from %ebx. */
static inline uintptr_t lp_cpu_got_offset(const uint8_t *plt)
{
    enum { END_BRANCH = 0xf3, PUSH_ECX = 0x51, PUSH_FROM_EBX = 0xffb3, LEA_FROM_EBX = 0x8d8b };
    plt += *plt == END_BRANCH ? 4 : 0;
    plt += *plt == PUSH_ECX;
    unsigned opcode = plt[0] << 8 | plt[1];
    uint32_t distance;
    __builtin_memcpy(&distance, plt + 2, sizeof distance);
    bool uses_ebx = (opcode == PUSH_FROM_EBX || opcode == LEA_FROM_EBX) && sizeof(uintptr_t) == 4;
    return uses_ebx ? 4 - distance : 0;
}

/* An x86 branch reaches so far that linkers add no code except the PLT. */
static inline LpLinkerCode lp_cpu_linker_code(const char *name)
{
    (void)name;
    return LP_ORDINARY_CODE;
}

/* A tick must be shorter than a nanosecond. */
static inline uint64_t lp_cpu_ticks(void)
{
    return __builtin_ia32_rdtsc();
}

/* Makes a system call, and returns its result or a negative error number. It must be inlined, since
   a child that borrows the stack would overwrite its return address. */
static inline __attribute__((always_inline)) intptr_t lp_cpu_system_call(uintptr_t number,
                                                                         uintptr_t a, uintptr_t b,
                                                                         uintptr_t c, uintptr_t d,
                                                                         uintptr_t e)
{
#ifdef __x86_64__
    register uintptr_t r10 __asm__("r10") = d, r8 __asm__("r8") = e;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8)
                     : "rcx", "r11", "memory");
#else
    __asm__ volatile("int $0x80"
                     : "+a"(number)
                     : "b"(a), "c"(b), "d"(c), "S"(d), "D"(e)
                     : "memory");
#endif
    return (intptr_t)number;
}

#endif
