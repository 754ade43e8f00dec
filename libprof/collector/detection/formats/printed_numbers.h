/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the format and the floating-point arguments of a call of printf or one of its kin. */
#ifndef LP_PRINTED_NUMBERS_H
#define LP_PRINTED_NUMBERS_H

#include "common/base/host.h"

typedef struct {
    uint32_t conversions; /* of any type */
    uint32_t floats;      /* the conversions of a double */
    uint32_t whole;       /* those that print the digits of an integer, and then at most zeros */
} LpPrintedNumbers;

/* This is valid only on entry to the function, and `sp` is the stack pointer then. The result is
   all zero for a format that is very long, or has numbered arguments or a long double. */
LpPrintedNumbers lp_read_printed_numbers(const char *function, uintptr_t sp);

#endif
