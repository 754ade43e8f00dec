/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The interface to all that is particular to a CPU. Each CPU family has a folder that implements
   this header, and whose facts.h defines the constants. None of it needs Valgrind. A register's
   number is its position in LP_CPU_REGISTERS. */
#ifndef LP_CPU_H
#define LP_CPU_H

#include "common/base/host.h"

/* What lp_cpu_linker_code says of a local symbol. */
typedef enum {
    LP_ORDINARY_CODE,
    LP_VENEER,            /* the code only passes a call on */
    LP_MOVED_INSTRUCTION, /* the code belongs to the function that jumps to it */
} LpLinkerCode;

#if defined(__x86_64__) || defined(__i386__)
#include "common/cpu/x86/facts.h"
#elif defined(__aarch64__)
#include "common/cpu/arm64/facts.h"
#endif

#define LP_WORD sizeof(uintptr_t)

/* Encodes a release of Linux as a number, so that later releases have larger numbers. */
#define LP_LINUX(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor))

enum { LP_NO_REGISTER = -1 };

/* These read the program's memory. The tool or a test implements them. An unreadable word reads as
   0. */
bool lp_guest_can_read(uintptr_t address, size_t size);
uintptr_t lp_guest_word(uintptr_t address);

/* The memory operand of an instruction. */
typedef struct {
    int base; /* a register, or LP_NO_REGISTER */
    uintptr_t displacement;
} LpOperand;

/* Recognises a call or jump through memory that could be a GOT slot. */
bool lp_cpu_decode_operand(uintptr_t instruction, LpOperand *operand);

/* Recognises a load from what could be a GOT slot. Returns the register, or LP_NO_REGISTER. */
int lp_cpu_decode_load(uintptr_t instruction, LpOperand *operand);

/* The register that a call or jump goes through, or LP_NO_REGISTER. */
int lp_cpu_target_register(uintptr_t instruction);

typedef struct {
    uint32_t instructions;
    uint32_t size;       /* in bytes, at most */
    LpOperand slot;      /* the GOT slot that the stub jumps through */
    int index_register;  /* a register that the stub sets first, or LP_NO_REGISTER */
    uintptr_t index;     /* the value of that register, which tells the loader what to bind */
    int target_register; /* the register that it loads the slot into, or LP_NO_REGISTER */
} LpStub;

/* Recognises a PLT stub that does no more than LpStub can say. */
bool lp_cpu_decode_stub(uintptr_t address, LpStub *stub);

/* Whether a function only returns its caller's address, as __x86.get_pc_thunk.bx does. */
bool lp_cpu_is_address_thunk(uintptr_t function);

/* Whether the code looks like what a TLS descriptor calls to find a thread's variable. */
bool lp_cpu_is_tls_resolver(uintptr_t function);

/* Whether the instruction is the call that starts a retpoline. A retpoline is a call, a trap for
   speculation, and a return to an address that was overwritten. */
bool lp_cpu_is_retpoline(uintptr_t instruction);

/* Whether the instruction is part of code that stands for one jump: a retpoline, or a veneer. */
bool lp_cpu_is_in_trampoline(uintptr_t instruction);

/* Whether this jump ends a function like setcontext, which loaded the stack pointer in an earlier
   block. */
bool lp_cpu_ends_context_switch(uintptr_t instruction);

/* These two read and replace a constant of 4 or 8 bytes in code that Valgrind has generated, where
   it has the CPU's longest encoding. Reading fails if the `size` bytes cannot hold such a constant.
   The first 4 bytes of a longer constant can be read as a constant too. */
bool lp_cpu_read_constant(const uint8_t *code, size_t size, unsigned width, uint64_t *value);
void lp_cpu_write_constant(uint8_t *code, unsigned width, uint64_t value);

/* Returns the offset of the first 4-byte constant that is one of the `count` numbers from `least`
   on, or `size`. */
size_t lp_cpu_find_constant(const uint8_t *code, size_t size, uint32_t least, uint32_t count);

/* The variable arguments of a call that come before the one that is wanted. */
typedef struct {
    uint32_t doubles, integers; /* pointers count as integers */
    uint32_t bytes; /* of all of them, on a CPU that passes every argument on the stack */
} LpPassedArguments;

/* Every CPU that passes floating-point arguments in registers has this many for them. */
enum { LP_CPU_FLOAT_ARGUMENTS = 8 };

/* The address of an argument in a va_list that a function was given, or 0 if it is not known. */
uintptr_t lp_cpu_double_in_list(uintptr_t list, LpPassedArguments passed);
uintptr_t lp_cpu_integer_in_list(uintptr_t list, LpPassedArguments passed);

/* Whether lp_cpu_ticks counts at one rate, whatever the CPU's speed and sleep state. */
bool lp_cpu_ticks_steadily(void);

/* A set of extensions of the instruction set. A feature's number is the position of its bit. */
typedef uint32_t LpCpuFeatures;

/* Returns the features that this CPU has, and that Valgrind hides from the program. */
LpCpuFeatures lp_cpu_hidden_features(void);
const char *lp_cpu_feature_name(unsigned feature);

/* Returns an offset within the first stretch of code that uses the feature, or `size`. */
size_t lp_cpu_find_feature(unsigned feature, const uint8_t *code, size_t size);

enum { LP_SYSTEM_CALL_ARGUMENTS = 6 };

/* An older CPU has several system calls for one job, such as open and creat beside openat. This
   returns the number of the generic call, which every CPU has, and moves the arguments to where
   that call takes them. So the rest of the tool needs to know only one call for each job. */
uint32_t lp_cpu_generic_system_call(uint32_t number, uintptr_t *arguments);

#endif
