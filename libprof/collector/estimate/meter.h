/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns instructions into whole nanoseconds, and carries the fraction over to the next charge. */
#ifndef LP_METER_H
#define LP_METER_H

#include "common/prices/prices.h"
#include "common/profile/events.h"

enum { LP_METER_FRACTION_BITS = 16 };

/* Both figures are nanoseconds with that many bits of fraction. */
typedef struct {
    uint64_t instruction; /* the price of one; 0 unless the run makes an estimate */
    uint64_t owed;        /* instrumented code corrects this for instructions of another price */
    LpEvent event;        /* that the whole nanoseconds are added to */
} LpMeter;

static inline uint64_t lp_meter_units(uint64_t ps)
{
    return (ps << LP_METER_FRACTION_BITS) / LP_PS_PER_NS;
}

/* The price is made odd, or in a short loop one function could get every carry. */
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
