/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The contents of one buffer are moved by a small step, again and again. An example is a queue that
   drops its first element with a memmove of all the others. */
#include "common/advice/kinds.h"

const LpFindingKind lp_shifting = {
    .name = "shifting",
    .title = "A buffer shifted in small steps",
    .evidence = "{calls}; {samples} shifted {size} by a small step.",
    .remedy = "Keep an offset or a ring buffer, and move the data rarely. "
              "To insert in order, sort once.",
    .cxx_remedy = "Use std::deque, or erase or insert many elements at once.",
    .rust_remedy = "Use a VecDeque, or remove many elements at once with drain or retain.",
    .is_common_in_libraries = true,
    .least_wasteful = 4,
    .least_percent = 50,
    .is_sampled = true,
};

#ifdef LP_WITH_DETECTORS
#include "collector/detection/detector.h"

/* A call is wasteful if it moves so many bytes, by at most an eighth of their number. */
enum { LEAST_BYTES = 512 };

/* The first two arguments must be the destination and the source, as they are for memmove. */
static LpVerdict judge_call(void *state, const LpSample *call, const LpSample *previous)
{
    (void)state;
    uintptr_t destination = call->arguments[0];
    uint64_t step = lp_absolute_difference(destination, call->arguments[1]);
    if (!previous || call->size < LEAST_BYTES || !step || step > call->size / 8)
        return (LpVerdict){0};
    uintptr_t before = previous->arguments[0];
    bool is_same_buffer =
        destination < before + previous->size && before < destination + call->size;
    if (!is_same_buffer)
        return (LpVerdict){0};
    return (LpVerdict){.waste = {.saving = lp_avoidable_time(call), .amount = call->size}};
}

const LpDetector lp_shifting_detector = {
    .kind = &lp_shifting,
    .judge_call = judge_call,
};
#endif
