/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A trigonometric function gets a huge angle, such as a frequency times the time since 1970. It
   must then take off the whole turns with hundreds of digits of pi. */
#include "common/advice/kinds.h"

const LpFindingKind lp_huge_angles = {
    .name = "huge-angles",
    .title = "Huge angles",
    .evidence = "{calls}; {samples} had an angle of over 100 million, which takes a slow path.",
    .remedy = "If the last digits may differ, keep the angle small: take whole turns off it as it "
              "grows.",
    .least_wasteful = 8,
    .least_percent = 25,
    .is_sampled = true,
    .libc_functions = (const char *const[]){"sin", "cos", "tan", "sincos", NULL},
};

#ifdef LP_WITH_DETECTORS
#include "collector/detection/detector.h"
#include "collector/estimate/pricing.h"

enum {
    LEAST_EXPONENT = 27, /* glibc's slow path begins a little below 2 to this power */
    USUAL_INSTRUCTIONS = 130,
};

static LpVerdict judge_call(void *state, const LpSample *call, const LpSample *previous)
{
    (void)state, (void)previous;
    int exponent = lp_exponent_of_double(call->floats[0]);
    uint64_t usual = lp_price_of_instructions(USUAL_INSTRUCTIONS);
    if (exponent < LEAST_EXPONENT || exponent == LP_EXPONENT_OF_INFINITY || call->time <= usual)
        return (LpVerdict){0};
    return (LpVerdict){.waste = {.saving = call->time - usual}};
}

const LpDetector lp_huge_angles_detector = {
    .kind = &lp_huge_angles,
    .judge_call = judge_call,
};
#endif
