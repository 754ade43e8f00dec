/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each block is freed before its call path allocates the next, so one could serve for all. */
#include "common/advice/kinds.h"

const LpFindingKind lp_short_lived = {
    .name = "short-lived",
    .title = "Short-lived allocations",
    .evidence = "{calls}; {samples} were freed before the next was made, at {size} a block.",
    .remedy =
        "Keep one block, and use it again. If a function returns the block, pass it in instead.",
    .cxx_remedy =
        "Move the object out of the loop and use it again, or pass a reference or a view.",
    .rust_remedy = "Borrow instead of cloning, or keep one value outside the loop and clear() it.",
    .is_mended_where_block_is_used = true,
    .saves = LP_SAVES_WHOLE_CALL,
    .is_common_in_libraries = true,
    .least_wasteful = 8,
    .least_percent = 100,
    .must_hold_on_every_path = true,
    .is_sampled = true,
};

#ifdef LP_WITH_DETECTORS
#include "collector/detection/detector.h"

typedef struct {
    bool has_lasting_block;
} State;

/* A block is tracked only until its path's next call, so any release came before that. */
static LpVerdict judge_call(void *state, const LpSample *call, const LpSample *previous)
{
    (void)previous;
    if (!call->is_released) {
        ((State *)state)->has_lasting_block = true;
        return (LpVerdict){0};
    }

    /* The system calls of an allocation belong to the kind heap-churn. */
    return (LpVerdict){.waste = {.saving = lp_avoidable_time(call), .amount = call->size},
                       .saved_handle_uses = LP_RELEASES_HANDLE};
}

/* A single block that may still be alive at the next allocation shows that one cannot serve. */
static bool rules_out(const void *state)
{
    return ((const State *)state)->has_lasting_block;
}

const LpDetector lp_short_lived_detector = {
    .kind = &lp_short_lived,
    .state_size = sizeof(State),
    .judge_call = judge_call,
    .rules_out = rules_out,
};
#endif
