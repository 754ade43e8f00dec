/* SPDX-License-Identifier: GPL-2.0-or-later */
/* strncpy copies a short string into a large buffer, and fills all the rest of it with zeros. */
#include "common/advice/kinds.h"

const LpFindingKind lp_padding = {
    .name = "padding",
    .title = "A short string, padded",
    .evidence = "{calls}; {samples} wrote {size} of zeros behind a short string.",
    .remedy = "Copy only the string: strnlen and memcpy, or snprintf.",
    .least_wasteful = 4,
    .least_percent = 50,
    .is_sampled = true,
    .libc_functions = (const char *const[]){"strncpy", "stpncpy", NULL},
};

#ifdef LP_WITH_DETECTORS
#include "collector/detection/detector.h"

/* A call is wasteful if it writes so many zeros, and the string fills at most a quarter. */
enum { LEAST_PADDING = 256 };

static LpVerdict judge_call(void *state, const LpSample *call, const LpSample *previous)
{
    (void)state, (void)previous;
    uint64_t padding = call->size - call->scanned_size;
    if (padding < LEAST_PADDING || call->scanned_size > call->size / 4)
        return (LpVerdict){0};
    uint64_t saving = lp_scaled(lp_avoidable_time(call), padding, call->size);
    return (LpVerdict){.waste = {.saving = saving, .amount = padding}};
}

const LpDetector lp_padding_detector = {
    .kind = &lp_padding,
    .judge_call = judge_call,
};
#endif
