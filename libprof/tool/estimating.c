/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/estimating.h"

#include "tool/instrument/simulation.h"
#include "tool/observers/estimate.h"
#include "tool/observers/hidden_features.h"
#include "tool/observers/native_time.h"
#include "tool/os/price_file.h"
#include "tool/support/options.h"
#include "tool/threads/thread.h"

static bool find_file_mapping(uintptr_t address, uintptr_t *first, uintptr_t *last)
{
    const NSegment *segment = VG_(am_find_nsegment)(address);
    if (!segment || segment->kind != SkFileC)
        return false;
    *first = segment->start;
    *last = segment->end;
    return true;
}

static void after_core_writes(CorePart part, ThreadId tid, Addr start, SizeT size)
{
    if (part != Vg_CoreSysCall)
        return;
    lp_thread_enter(tid);
    lp_kernel_writes_memory(start, size);
}

/* Fresh pages are zero without being touched, whereas lp_allocate would write to all of them. */
static uint8_t *map_line_states(void)
{
    __auto_type result = VG_(am_shadow_alloc)(LP_LINE_STATES);
    /* Later versions of Valgrind return a SysRes. */
    union {
        __typeof__(result) result;
        SysRes checked;
        void *plain;
    } as = {result};
    bool is_plain = _Generic(result, SysRes : false, default : true);
    void *states = is_plain ? as.plain : sr_isError(as.checked) ? NULL : (void *)sr_Res(as.checked);
    if (!states) {
        VG_(fmsg)("There is no address space for the cache of --metric=estimate\n");
        VG_(exit)(1);
    }
    return states;
}

static void start_models(void)
{
    if (lp_options.prices)
        lp_load_prices(lp_options.prices);
    lp_observe_estimate();
    lp_memory_model_start(map_line_states(), find_file_mapping, lp_pay);
    lp_simulation_start(lp_pay);
    VG_(track_post_mem_write)(after_core_writes);
}

void lp_start_estimating(void)
{
    if (lp_options.metric == LP_METRIC_WALL) {
        lp_observe_native_time();
        lp_observe_hidden_features(LP_NATIVE_NS);
    } else if (lp_options.metric == LP_METRIC_ESTIMATE) {
        start_models();
        lp_observe_hidden_features(LP_ESTIMATED_NS);
    }
}
