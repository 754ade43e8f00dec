/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A loop sleeps between looks at something that the program has asked for. The result is ready
   before the sleep ends, and the rest of that sleep is lost. The earlier sleeps lose nothing, so a
   long wait with short sleeps is no waste.

   collector/detection/polling_loops.h tells such loops from those that keep a pace. */
#include "common/advice/kinds.h"

const LpFindingKind lp_polling_sleep = {
    .name = "polling-sleep",
    .title = "Sleeping instead of waiting",
    .evidence = "{times}, a loop's result became ready while {function} slept for "
                "{duration} between looks.",
    .remedy = "Wait for the event itself: with waitpid without WNOHANG, with poll, or on a "
              "condition variable. Keep any time limit.",
    .cxx_remedy = "Wait for the event itself: on a std::condition_variable, with poll, or with "
                  "waitpid without WNOHANG. Keep any time limit.",
    .rust_remedy = "Wait for the event itself: with a channel's recv, a Condvar, a blocking read "
                   "or Child::wait. Keep any time limit.",
    .saves_elapsed_time = true,
    .is_mended_in_its_loop = true,
    .least_wasteful = 1,
};

#ifdef LP_WITH_DETECTORS
#include "collector/detection/polling_loops.h"
#include "collector/detection/stalls.h"

extern const LpDetector lp_polling_sleep_detector;

static void note(LpOversleep oversleep)
{
    if (oversleep.sleep)
        lp_note_stall(
            oversleep.sleep, &lp_polling_sleep_detector,
            (LpStall){oversleep.ready_at, oversleep.woke_at, .amount = oversleep.asked_ns});
}

static void before_system_call(const LpSystemCall *call)
{
    note(lp_polling_before_system_call(call));
}

static void after_system_call(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    (void)time;
    note(lp_polling_after_system_call(watch->node, call));
}

static bool is_needed(const LpWatch *watch)
{
    return !lp_is_polling_loop(watch->node);
}

const LpDetector lp_polling_sleep_detector = {
    .kind = &lp_polling_sleep,
    .before_system_call = before_system_call,
    .after_system_call = after_system_call,
    .is_needed = is_needed,
    .forget = lp_polling_forget,
};
#endif
