/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/observers/estimate.h"

#include "collector/engine/export.h"
#include "collector/engine/stacks.h"
#include "collector/estimate/pricing.h"
#include "tool/support/options.h"

typedef struct {
    LpRoutine *key;
    struct {
        uint64_t count, ps;
    } of[LP_CAUSES];
} Bill;

static LpTable bills = LP_TABLE_OF(Bill);

static Bill *running_bill(void)
{
    static uint32_t recent[256]; /* indexes into `bills` */
    LpRoutine *routine = lp_running_node()->routine;
    uint32_t *index = &recent[(uintptr_t)routine / sizeof *routine % LP_LENGTH(recent)];
    if (*index >= bills.count || ((Bill *)bills.records)[*index].key != routine)
        *index = lp_table_add(&bills, &routine);
    return (Bill *)bills.records + *index;
}

/* Each function carries over its own fractions of a nanosecond, so its causes add up exactly. */
static void charge(LpCause cause, uint64_t count, uint64_t ps)
{
    if (!lp_running.mask)
        return;
    __typeof__(&running_bill()->of[0]) item = &running_bill()->of[cause];
    lp_add_cost(LP_ESTIMATED_NS, (item->ps + ps) / LP_PS_PER_NS - item->ps / LP_PS_PER_NS);
    item->count += count;
    item->ps += ps;
    if (lp_causes[cause].event != LP_EVENTS)
        lp_add_cost(lp_causes[cause].event, count);
}

void lp_pay(LpPrice price, uint64_t count)
{
    static const LpCause causes[LP_PRICES] = {
        [LP_PRICE_MISPREDICTION] = LP_CAUSE_MISPREDICTIONS,
        [LP_PRICE_NEAR_MISS] = LP_CAUSE_CACHE_MISSES,
        [LP_PRICE_FAR_MISS] = LP_CAUSE_CACHE_MISSES,
        [LP_PRICE_PREFETCH] = LP_CAUSE_PREFETCHES,
        [LP_PRICE_WRITE_FAULT] = LP_CAUSE_PAGE_FAULTS,
        [LP_PRICE_READ_FAULT] = LP_CAUSE_PAGE_FAULTS,
        [LP_PRICE_FILE_FAULT] = LP_CAUSE_PAGE_FAULTS,
        [LP_PRICE_UNMAPPED_PAGE] = LP_CAUSE_UNMAPPED_PAGES,
    };
    charge(causes[price], count, count * lp_prices.of[price]);
}

static void end_system_call(const LpSystemCall *call)
{
    charge(call->is_vdso ? LP_CAUSE_VDSO_CALLS : LP_CAUSE_SYSTEM_CALLS, 1,
           lp_price_of_system_call(call));
    lp_memory_model_follow(call);
}

static void export_bill(LpExport *export, const Bill *bill)
{
    LpProfile *profile = export->profile;
    for (LpCause cause = 0; cause < LP_CAUSES; cause++) {
        if (!bill->of[cause].count)
            continue;
        LpCauseShare wanted = {.key = {lp_export_function(export, bill->key),
                                       lp_intern(&profile->texts, lp_causes[cause].word)}};
        LpCauseShare *share = lp_table_get(&profile->causes, &wanted.key);
        share->count += bill->of[cause].count;
        share->ns += bill->of[cause].ps / LP_PS_PER_NS;
    }
}

static void export_estimate(LpExport *export)
{
    LpWriter prices = {0};
    lp_write_price_list(&prices, &lp_prices);
    export->profile->prices = lp_intern_bytes(&export->profile->texts, prices.bytes, prices.size);
    export->profile->branch_sim = lp_options.branch_sim;
    lp_free(prices.bytes);
    LP_EACH (const Bill, bill, &bills)
        export_bill(export, bill);
}

static void zero(void)
{
    lp_table_clear(&bills);
}

void lp_observe_estimate(void)
{
    static const LpObserver observer = {
        .end_system_call = end_system_call, .export = export_estimate, .zero = zero};
    lp_add_observer(&observer);
    LpPrice price = lp_options.branch_sim ? LP_PRICE_PREDICTED_INSTRUCTION : LP_PRICE_INSTRUCTION;
    lp_running.meter = lp_new_meter(lp_prices.of[price], LP_ESTIMATED_NS);
}
