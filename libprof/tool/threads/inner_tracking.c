/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/threads/inner_tracking.h"

#include "collector/engine/frames.h"
#include "collector/engine/inner_samples.h"
#include "tool/code/inner_functions.h"
#include "tool/os/guest_state.h"
#include "tool/threads/thread.h"

enum { SHADOW_AREA = 1 };

/* The loader's first work depends on the environment, so samples begin only after it. */
static bool has_begun;

static UWord read_due(ThreadId tid)
{
    UWord due;
    VG_(get_shadow_regs_area)(tid, (UChar *)&due, SHADOW_AREA, LP_INNER_DUE_OFFSET, sizeof due);
    return due;
}

static void write_due(ThreadId tid, UWord due)
{
    VG_(set_shadow_regs_area)
    (tid, SHADOW_AREA, LP_INNER_DUE_OFFSET, sizeof due, (const UChar *)&due);
}

void lp_sample_inner_function(LpInnerFunction *function, UWord counter)
{
    enum { FAR_AHEAD = 1 << 30 };
    ThreadId tid = VG_(get_running_tid)();
    if (!has_begun) {
        write_due(tid, counter + FAR_AHEAD);
        return;
    }
    if (function)
        lp_name_inner_function(function);
    write_due(tid, lp_take_inner_samples(function, counter, read_due(tid)));
}

void lp_follow_inner_function(LpInnerFunction *function, UWord transfer, UWord counter, Addr sp)
{
    if (!lp_running.top->node->routine->is_followed)
        return;
    lp_name_inner_function(function);
    lp_leave_inner_function(&lp_thread_of(VG_(get_running_tid)())->inner_stack, function,
                            (LpInnerTransfer)transfer, counter, sp);
}

/* Returns NULL outside the libraries. */
static LpInnerFunction *function_at(Addr address)
{
    LpCode code = lp_guest_code(address);
    if (code.group == LP_GROUP_PROGRAM || code.spot == LP_AT_STUB)
        return NULL;
    return lp_inner_function_around(lp_object_at(address), address);
}

void lp_inner_end_turn(ThreadId tid)
{
    UWord counter = lp_guest_counter(tid);
    bool is_followed = lp_running.top->node->routine->is_followed;
    LpInnerFunction *followed = is_followed ? function_at(VG_(get_IP)(tid)) : NULL;
    if (followed)
        lp_follow_inner_function(followed, LP_INNER_JUMP, counter, VG_(get_SP)(tid));

    if (!has_begun) {
        has_begun = !lp_is_at_base() && lp_running.top->node->routine->group != LP_GROUP_LOADER;
        if (has_begun)
            write_due(tid, counter);
    } else if (lp_has_passed(counter, read_due(tid))) {
        bool is_in_library = lp_running.top->node->routine->kind == LP_LIBRARY;
        lp_sample_inner_function(is_in_library ? function_at(VG_(get_IP)(tid)) : NULL, counter);
    }
}

static void export_inner_functions(LpExport *export)
{
    lp_export_inner_samples(export);
    lp_export_inner_calls(export);
}

static void zero(void)
{
    lp_inner_samples_zero();
    lp_inner_calls_zero();
}

void lp_observe_inner_functions(void)
{
    static const LpObserver observer = {.export = export_inner_functions, .zero = zero};
    lp_add_observer(&observer);
}
