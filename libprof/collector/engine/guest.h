/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the engine needs to know about the running program. The tool implements these functions, and
   so do the unit tests. */
#ifndef LP_GUEST_H
#define LP_GUEST_H

#include "collector/engine/routine.h"
#include "common/cpu/cpu.h"

typedef enum {
    LP_AT_ENTRY,   /* the first instruction of a function */
    LP_AT_INSIDE,  /* any later instruction of a function */
    LP_AT_UNKNOWN, /* in code with no known function boundaries */
    LP_AT_STUB
} LpSpot;

typedef struct {
    LpGroup group;
    LpSpot spot;
} LpCode;

LpCode lp_guest_code(uintptr_t address);

/* The routine entered at `address` from `site`, which is the caller's or a stub's. */
LpRoutine *lp_guest_callee(const LpSite *site, uintptr_t address);

/* The routine that `address` lies in. */
LpRoutine *lp_guest_routine_around(uintptr_t address);

/* The first instruction of the function that `address` lies in, or 0 if that is not known. */
uintptr_t lp_guest_function_start(uintptr_t address);

/* Whether the code is a TLS descriptor's resolver, which finds a thread-local variable. */
bool lp_guest_is_tls_resolver(uintptr_t address);

/* Whether `sp` is sure to lie in the memory of the thread's stack that began at `first_sp`. */
bool lp_guest_is_on_thread_stack(uintptr_t first_sp, uintptr_t sp);

/* lp_guest_bytes returns NULL unless the bytes can be read without any side effect. They must lie
   within one page. */
enum { LP_GUEST_PAGE = 4096 };
const uint8_t *lp_guest_bytes(uintptr_t address, size_t size);

/* Returns the length of a string, or of as much of it as can be read. */
size_t lp_guest_string_length(uintptr_t address);

/* These two are valid only on entry to a function. `sp` is the stack pointer at that moment. */
uintptr_t lp_guest_argument(unsigned number, uintptr_t sp);
uintptr_t lp_guest_return_address(uintptr_t sp);

/* The bits of an argument of a function whose arguments are all floats, or all doubles. `size` is
   that of the type. This too is valid on entry. */
uint64_t lp_guest_float_argument(unsigned number, size_t size, uintptr_t sp);

/* Returns the result register. It is valid only on return from a function. */
uintptr_t lp_guest_result(void);

/* The flags of an open descriptor, as for open. They are 0 if they cannot be found out. */
uint32_t lp_guest_descriptor_flags(int descriptor);

/* When a TCP socket last sent data, on the tool's clock. The result is 0 if that is not known, or
   if anything but Nagle's algorithm may have delayed the end of a message of this size. */
uint64_t lp_guest_time_of_last_send(int descriptor, uint64_t message_size);

#endif
