/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/observers/native_time.h"

#include "collector/engine/frames.h"
#include "collector/estimate/pricing.h"

/* Returns the part of a call's measured time that it would also take natively, or 0. A slow file
   system or device is just as slow without Valgrind, and no price covers that. But the calls that
   start programs or change mappings are excluded, since Valgrind does much work of its own in
   them. */
static uint64_t measured_work(const LpSystemCall *call)
{
    enum { MOST_ADDED_BY_VALGRIND_NS = 20000 };
    bool is_telling =
        call->subject && !call->has_waited && !lp_starts_with(call->type->name, "exec");
    return is_telling && call->spent_ns > MOST_ADDED_BY_VALGRIND_NS
               ? call->spent_ns - MOST_ADDED_BY_VALGRIND_NS
               : 0;
}

static void end_system_call(const LpSystemCall *call)
{
    uint64_t priced = lp_divide_rounded(lp_price_of_system_call(call), LP_PS_PER_NS);
    uint64_t measured = measured_work(call);
    lp_add_cost(LP_NATIVE_NS, priced > measured ? priced : measured);
}

void lp_observe_native_time(void)
{
    static const LpObserver observer = {.end_system_call = end_system_call};
    lp_add_observer(&observer);
    lp_running.meter = lp_new_meter(lp_prices.of[LP_PRICE_INSTRUCTION], LP_NATIVE_NS);
}
