/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An estimate of native time gives every instruction the same price. This module adds a surcharge
   for instructions that cost more, such as a division. It gives a discount to the rounds of `rep
   movs`, which cost much less. */
#ifndef LP_SURCHARGES_H
#define LP_SURCHARGES_H

#include "common/base/host.h"
#include "tool/support/valgrind_api.h"

/* The state of one block while it is being instrumented. Set the first three members, and zero the
   rest. */
typedef struct {
    const IRSB *in;
    IRSB *out;
    const VexGuestLayout *layout;
    bool is_priced;  /* the latest instruction has had its surcharge */
    uint64_t amount; /* to add to the meter at the next exit; a discount wraps around */
} LpSurcharges;

/* Call these before the statement, or the block's end, is added to the output, and before any probe
   there. */
void lp_surcharge_statement(LpSurcharges *block, Int index);
void lp_surcharge_end(LpSurcharges *block);

/* VEX runs `rep movs` and `rep stos` as a loop that begins with an exit. For the exit at `index`,
   this returns the bytes that one round stores, or 0 if it is some other exit. */
unsigned lp_bytes_per_repetition(const IRSB *block, Int index);

#endif
