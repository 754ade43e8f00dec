/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/piece_of_advice.h"

#include "common/advice/language.h"
#include "common/advice/profiled_functions.h"
#include "common/profile/labels.h"

/* The shares of the run that advice must save. */
enum {
    USUAL_LEAST_PERCENT = 5,
    LEAST_PERCENT_OF_CHEAP_CALLS = 10,
    LEAST_PERCENT_OF_VARIANT = 10, /* it stands in for a simpler remedy, which is not safe here */
    LEAST_PERCENT_IN_DOUBT = 15,
};

enum { MOST_NS_OF_CHEAP_CALL = 10 };

static bool saves_less_than(const LpAdvice *advice, uint64_t total_ns, uint32_t percent)
{
    return advice->saving_ns < total_ns / 100 * percent;
}

static uint32_t least_percent(const LpAdvice *advice, const LpRowFinding *row)
{
    const LpFindingKind *kind = advice->kind;
    if (kind->cheap_calls_are_ordinary && advice->cost_ns < MOST_NS_OF_CHEAP_CALL * advice->calls)
        return LEAST_PERCENT_OF_CHEAP_CALLS;
    if (advice->variant != LP_UNKNOWN)
        return LEAST_PERCENT_OF_VARIANT;
    if (row && row->least_percent_shown && advice->through == LP_UNKNOWN)
        return row->least_percent_shown;
    return kind->least_percent_shown ?: USUAL_LEAST_PERCENT;
}

/* Waste that is spread over many lines is worth a round of like edits, though no single one is. */
static bool is_minor(const LpAdvice *advice, uint64_t total_ns, uint32_t percent)
{
    enum { TIMES_THE_BAR_TOGETHER = 4, LEAST_PERCENT_OF_EACH = 1 };
    bool matters_together =
        advice->alike_saving_ns >= total_ns / 100 * percent * TIMES_THE_BAR_TOGETHER;
    return saves_less_than(advice, total_ns, matters_together ? LEAST_PERCENT_OF_EACH : percent);
}

/* A function without a symbol has a name such as prog+0x1100. */
static bool stands_in_stripped_code(const LpProfile *profile, const LpAdvice *advice)
{
    return advice->line.function != LP_NONE && !advice->line.place.line &&
           lp_contains(lp_function_name(profile, advice->line.function), "+0x");
}

/* A remedy that keeps answers helps little on a line that asks many new questions too. */
static bool has_mixed_evidence(const LpAdvice *advice)
{
    return advice->kind->needs_most_calls && 4 * advice->wasteful < 3 * advice->examined;
}

static bool is_doubtful(const LpProfile *profile, const LpAdvice *advice, uint64_t total_ns)
{
    bool may_be_linked_in =
        advice->kind->is_common_in_libraries && stands_in_stripped_code(profile, advice);

    /* Most of the code in a Rust program is that of crates and of the standard library. */
    if (may_be_linked_in && lp_is_rust_program(profile))
        return true;
    return (may_be_linked_in || has_mixed_evidence(advice)) &&
           saves_less_than(advice, total_ns, LEAST_PERCENT_IN_DOUBT);
}

LpHold lp_hold_by_merit(const LpProfile *profile, const LpAdvice *advice, uint64_t total_ns)
{
    const LpRowFinding *row =
        lp_row_finding(lp_row_of_function(profile, advice->function), advice->kind->name);
    if (is_minor(advice, total_ns, least_percent(advice, row)))
        return LP_HELD_AS_MINOR;
    if ((row && row->is_called_by_wrapper) || is_doubtful(profile, advice, total_ns))
        return LP_HELD_AS_DOUBTFUL;
    return LP_NOT_HELD;
}
