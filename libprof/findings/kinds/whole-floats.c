/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whole numbers are printed as floating point. The library works out each digit with arithmetic of
   unlimited precision, which takes ten times as long as printing an integer. */
#include "common/advice/kinds.h"

const LpFindingKind lp_whole_floats = {
    .name = "whole-floats",
    .title = "Whole numbers, printed as floating point",
    .evidence = "{calls}; {samples} printed a whole number as floating point.",
    .remedy = "Print a whole number as an integer, with any zeros after the point as text. Keep "
              "the format for zero, for huge numbers and where it prints an exponent.",
    .is_mended_in_format = true,
    .least_wasteful = 8,
    .least_percent = 50,
    .is_sampled = true,
    .libc_functions =
        (const char *const[]){"printf", "fprintf", "sprintf", "snprintf", "asprintf", "vprintf",
                              "vfprintf", "vsprintf", "vsnprintf", "vasprintf", NULL},
};

#ifdef LP_WITH_DETECTORS
#include "collector/detection/detector.h"
#include "collector/detection/formats/printed_numbers.h"
#include "collector/estimate/pricing.h"

enum {
    /* What a call costs without floating point, and the most that one whole number adds to that. */
    INSTRUCTIONS_OF_CALL = 300,
    INSTRUCTIONS_OF_CONVERSION = 330,
    MOST_INSTRUCTIONS_OF_NUMBER = 3000,
};

static void before_call(void *state, const LpSample *call)
{
    *(LpPrintedNumbers *)state =
        lp_read_printed_numbers(lp_name_of_routine(call->node->routine), lp_running.top->sp);
}

static LpVerdict judge_call(void *state, const LpSample *call, const LpSample *previous)
{
    (void)previous;
    const LpPrintedNumbers *numbers = state;
    uint64_t time = lp_avoidable_time(call);
    uint64_t needed = lp_price_of_instructions(
        INSTRUCTIONS_OF_CALL + (uint64_t)INSTRUCTIONS_OF_CONVERSION * numbers->conversions);
    if (!numbers->whole || time <= needed)
        return (LpVerdict){0};
    uint64_t each = (time - needed) / numbers->floats;
    uint64_t most = lp_price_of_instructions(MOST_INSTRUCTIONS_OF_NUMBER);
    return (LpVerdict){.waste = {.saving = numbers->whole * (each < most ? each : most)}};
}

const LpDetector lp_whole_floats_detector = {
    .kind = &lp_whole_floats,
    .state_size = sizeof(LpPrintedNumbers),
    .before_call = before_call,
    .judge_call = judge_call,
};
#endif
