/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "findings/findings.h"

#include "engine/stacks.h"
#include "estimate/pricing.h"
#include "findings/following.h"
#include "findings/mechanism.h"
#include "findings/sampler.h"

static const LpSystemMechanism *const mechanisms[] = {
    LP_EACH_SYSTEM_MECHANISM(LP_ADDRESS_OF_MECHANISM)};

static void begin_system_call(LpSystemCall *call, uintptr_t note)
{
    (void)note;
    for (size_t i = 0; i < LP_LENGTH(mechanisms); i++)
        if (mechanisms[i]->begin)
            mechanisms[i]->begin(call);
}

static void end_system_call(const LpSystemCall *call)
{
    if (!lp_running.mask)
        return;
    LpWatch *watch = lp_watch(lp_running_node());
    uint64_t time = lp_price_of_system_call(call);
    watch->system_time += time;
    if (call->is_vdso || watch->node->routine->kind == LP_LOADER)
        return;
    watch->system_calls++;
    lp_following_hear(call);
    for (size_t i = 0; i < LP_LENGTH(mechanisms); i++)
        if (mechanisms[i]->end)
            mechanisms[i]->end(watch, call, time);
}

static void export_findings(LpExport *export)
{
    for (size_t i = 0; i < LP_LENGTH(mechanisms); i++)
        if (mechanisms[i]->finish)
            mechanisms[i]->finish();
    lp_ledger_export(export);
}

static void zero(void)
{
    lp_sampler_reset();
    lp_ledger_clear();
    lp_watches_clear();
}

void lp_observe_waste(const LpTexts *texts)
{
    static const LpObserver observer = {.begin_system_call = begin_system_call,
                                        .end_system_call = end_system_call,
                                        .export = export_findings,
                                        .zero = zero};
    lp_watches_init(texts);
    lp_add_observer(&observer);
    lp_set_sampler(&lp_waste_sampler);
}

uint64_t lp_observed_time_ns(void)
{
    return lp_divide_rounded(lp_time_of_run(), LP_PS_PER_NS);
}
