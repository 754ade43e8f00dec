/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns instructions into whole nanoseconds, and carries the fraction over to the next charge. For
   example, at 0.12 ns each, 10 instructions are charged 1 ns, and 0.2 ns is carried. */
#ifndef LP_METER_H
#define LP_METER_H

#include "common/prices/prices.h"
#include "common/profile/events.h"

enum { LP_METER_FRACTION_BITS = 16 };

/* `instruction` and `owed` are fixed-point nanoseconds, with LP_METER_FRACTION_BITS of fraction. */
typedef struct {
    uint64_t instruction; /* the price of one instruction; 0 unless the run makes an estimate */
    uint64_t owed;        /* the carry, to which instrumented code adds surcharges */
    LpEvent event;        /* the event that the whole nanoseconds are added to */
} LpMeter;

static inline uint64_t lp_meter_units(uint64_t ps)
{
    return (ps << LP_METER_FRACTION_BITS) / LP_PS_PER_NS;
}

/* The price is made an odd number. Otherwise one function in a short loop could get every carry. */
static inline LpMeter lp_new_meter(uint64_t instruction_ps, LpEvent event)
{
    return (LpMeter){.instruction = lp_meter_units(instruction_ps) | 1, .event = event};
}

static inline uint64_t lp_meter_charge(LpMeter *meter, uint64_t instructions)
{
    uint64_t sum = meter->owed + instructions * meter->instruction;
    meter->owed = sum % (1U << LP_METER_FRACTION_BITS);
    return sum >> LP_METER_FRACTION_BITS;
}

#endif
