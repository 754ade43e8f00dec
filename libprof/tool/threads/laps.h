/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Wall mode: charges the running call for a lap, which is the time between two probes.

   The estimate of native time also needs the page faults. To simulate memory, as --metric=estimate
   does, would slow the code that is being timed. So the kernel is asked for its own count, but only
   after a lap that was long enough to hold a fault. */
#ifndef LP_LAPS_H
#define LP_LAPS_H

#include "collector/engine/frames.h"
#include "tool/os/clock.h"

enum { LP_QUICKEST_FAULT_NS = 500 };

/* Discards the faults so far, which were Valgrind's or another thread's. */
void lp_forget_page_faults(void);

void lp_charge_page_faults(uint64_t lap_ns);

LP_HOT void lp_charge_lap(void)
{
    uint64_t ns = lp_clock_lap(lp_running.mask);
    lp_add_cost(LP_NS, ns);
    if (LP_UNLIKELY(ns >= LP_QUICKEST_FAULT_NS))
        lp_charge_page_faults(ns);
}

#endif
