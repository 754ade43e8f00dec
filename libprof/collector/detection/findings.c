/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/findings.h"

#include "collector/detection/dependencies.h"
#include "collector/detection/detector.h"
#include "collector/detection/handles.h"
#include "collector/detection/pauses.h"
#include "collector/detection/sampler.h"
#include "collector/detection/sharing.h"
#include "collector/detection/stalls.h"
#include "collector/detection/transfers.h"
#include "collector/engine/stacks.h"
#include "collector/estimate/pricing.h"

/* The detectors that hear of system calls, so that the others add nothing to each call's cost. */
static const LpDetector **hear_before, **hear_after; /* both end with NULL */

static void list_detectors_of_system_calls(void)
{
    size_t count = 0, before = 0, after = 0;
    while (lp_detectors[count])
        count++;
    hear_before = lp_allocate(count + 1, sizeof *hear_before);
    hear_after = lp_allocate(count + 1, sizeof *hear_after);
    for (size_t i = 0; i < count; i++) {
        if (lp_detectors[i]->before_system_call)
            hear_before[before++] = lp_detectors[i];
        if (lp_detectors[i]->after_system_call)
            hear_after[after++] = lp_detectors[i];
    }
}

static void begin_system_call(LpSystemCall *call, uintptr_t note)
{
    (void)note;
    lp_stalls_before_system_call(call);
    for (const LpDetector *const *detector = hear_before; *detector; detector++)
        (*detector)->before_system_call(call);
}

/* What happens while counting is off can make a pattern needed too. A look-up that waits for its
   own answer makes no pause in the program's work. */
static void follow_circumstances(const LpSystemCall *call, const LpKnownFunction *maker)
{
    lp_changes_after_system_call(call, maker, lp_running.stack->last_signal != 0);
    lp_sharing_after_system_call(call);
    if (lp_is_pause(call) && !(maker && maker->depends_on & LP_ON_OUTSIDE))
        lp_note_pause();
}

/* Two sorts of system call count in the run's time, but are not examined: those that natively stay
   out of the kernel, and those of the dynamic loader, which the program does not control. */
static void end_system_call(const LpSystemCall *call)
{
    LpWatch *watch = lp_running.mask ? lp_watch(lp_running_node()) : NULL;
    follow_circumstances(call, watch ? watch->row : lp_row_of_routine(lp_running_node()->routine));
    if (!watch)
        return;
    uint64_t time = lp_price_of_system_call(call);
    watch->system_time += time;
    if (call->is_vdso || watch->node->routine->kind == LP_LOADER)
        return;
    watch->system_calls++;
    lp_handles_after_system_call(call);
    lp_transfers_after_system_call(call);
    lp_stalls_after_system_call(call);
    for (const LpDetector *const *detector = hear_after; *detector; detector++)
        (*detector)->after_system_call(watch, call, time);
    watch->latest_system_call = lp_moment();
}

static LpRuling ask_detector(const LpFindingKind *kind, const LpWatch *cause, uint64_t saving,
                             uint64_t time_of_run)
{
    const LpDetector *const *listed = lp_detectors;
    while ((*listed)->kind != kind)
        listed++;
    const LpDetector *detector = *listed;
    if (saving < time_of_run / 100 * detector->least_percent_of_run ||
        (detector->is_needed && detector->is_needed(cause)))
        return LP_WITHDRAWN;
    bool needs_variant = detector->needs_variant && detector->needs_variant(cause);

    /* A deliberate finding has the usual remedy, so it cannot stand where that is not safe. */
    if (detector->is_deliberate && detector->is_deliberate(cause))
        return needs_variant ? LP_WITHDRAWN : LP_STANDS_AS_DELIBERATE;
    return needs_variant ? LP_STANDS_WITH_VARIANT : LP_STANDS;
}

static void export_findings(LpExport *export)
{
    lp_ledger_export(export, ask_detector);
    lp_stalls_export(export);
    for (const LpDetector *const *detector = lp_detectors; *detector; detector++)
        if ((*detector)->export_records)
            (*detector)->export_records(export);
}

static void zero(void)
{
    lp_sampler_reset();
    lp_ledger_clear();
    lp_stalls_clear();
    for (const LpDetector *const *detector = lp_detectors; *detector; detector++)
        if ((*detector)->forget)
            (*detector)->forget();
    lp_sharing_forget_watches();
    lp_watches_clear();
}

void lp_observe_waste(const LpTexts *texts)
{
    static const LpObserver observer = {.begin_system_call = begin_system_call,
                                        .end_system_call = end_system_call,
                                        .export = export_findings,
                                        .zero = zero};
    for (const LpDetector *const *detector = lp_detectors; *detector; detector++)
        LP_ASSERT((*detector)->kind->is_sampled == ((*detector)->judge_call != NULL));
    list_detectors_of_system_calls();
    lp_watches_init(texts);
    lp_add_observer(&observer);
    lp_set_sampler(&lp_waste_sampler);
}

uint64_t lp_observed_time_ns(void)
{
    return lp_divide_rounded(lp_time_of_run(), LP_PS_PER_NS);
}
