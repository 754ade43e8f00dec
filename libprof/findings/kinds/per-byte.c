/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A tight loop makes a library call for each byte, and pays each time for a lock, for parsing a
   format, or for the set-up of a general routine. */
#include "common/advice/kinds.h"

const LpFindingKind lp_per_byte = {
    .name = "per-byte",
    .title = "A call for each byte",
    .evidence = "{calls}; {samples} came in a tight loop and handled {size}.",
    .remedy = "Handle a whole run of bytes in one call.",
    .cxx_remedy = "Unless stdio is used too, call std::ios::sync_with_stdio(false) first.",
    .variant = {"keep-lock", "Read or write a whole line or block in each call."},
    .saves = LP_SAVES_LIBC_CALLS,
    .least_wasteful = 16,
    .least_percent = 50,
    .is_sampled = true,
};

#ifdef LP_WITH_DETECTORS
#include "collector/detection/dependencies.h"
#include "collector/detection/detector.h"

enum {
    MOST_BYTES = 2,
    LONGEST_PAUSE = 500, /* the instructions between two calls of a loop that counts as tight */
};

static LpVerdict judge_call(void *state, const LpSample *call, const LpSample *previous)
{
    (void)state;
    if (!previous || call->pause > LONGEST_PAUSE || !call->size || call->size > MOST_BYTES)
        return (LpVerdict){0};
    return (LpVerdict){.waste = {.saving = lp_avoidable_time(call), .amount = call->size}};
}

/* Another thread may use the stream in a call that no sample sees, so any thread makes its lock
   needed. musl takes no lock while there is only one thread, so there is none to save. */
static bool must_keep_lock(const LpWatch *watch)
{
    return watch->row && watch->row->uses_stream &&
           (lp_has_started_threads() || watch->node->routine->is_of_musl);
}

const LpDetector lp_per_byte_detector = {
    .kind = &lp_per_byte,
    .judge_call = judge_call,
    .needs_variant = must_keep_lock,
};
#endif
