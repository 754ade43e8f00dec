/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/examined_functions.h"

typedef struct {
    const LpRoutine *key;
    const LpExaminedFunction *function;
} Cached;

static LpTable cache = LP_TABLE_OF(Cached);

/* Stands in for the row of a function that a kind names, but that no table describes. */
static const LpKnownFunction row_of_raw_words = {
    .arguments = {LP_ARG_WORD, LP_ARG_WORD, LP_ARG_WORD, LP_ARG_WORD, LP_ARG_WORD},
    .result = LP_RESULT_WORD,
};

static bool samples(const LpDetector *detector, const LpRoutine *routine,
                    const LpKnownFunction *row)
{
    if (!detector->judge_call)
        return false;
    return lp_row_finding(row, detector->kind->name) ||
           (routine->group == LP_GROUP_LIBC &&
            lp_is_one_of_functions(lp_name_of_routine(routine), detector->kind->libc_functions));
}

static void add_examiner(LpExaminedFunction *function, size_t index, const LpDetector *detector)
{
    enum { ALIGNMENT = sizeof(uint64_t) };
    function->examiners[index] = (LpExaminer){detector, function->size_of_states};
    function->size_of_states += (detector->state_size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    uint64_t asked = detector->least_size_of_first_call,
             *least = &function->least_size_of_first_call;
    if (asked && (!*least || asked < *least))
        *least = asked;
}

static const LpExaminedFunction *describe(const LpRoutine *routine)
{
    const LpKnownFunction *row = lp_row_of_routine(routine);
    size_t count = 0;
    for (const LpDetector *const *detector = lp_detectors; *detector; detector++)
        count += samples(*detector, routine, row);
    LpSideEffect change = routine->group == LP_GROUP_LIBC
                              ? lp_change_made_by(lp_name_of_routine(routine))
                              : LP_CHANGES_NOTHING;
    if (!row && !count && !change)
        return NULL;

    LpExaminedFunction *function =
        lp_allocate(1, sizeof *function + (count + 1) * sizeof(LpExaminer));
    function->row = row ? row : &row_of_raw_words;
    function->change = change;
    function->sets_up_objects =
        LP_FIND_ARGUMENT(function->row, LP_ARG_NEW_OBJECT) != LP_NO_ARGUMENT;
    size_t added = 0;
    for (const LpDetector *const *detector = lp_detectors; added < count; detector++)
        if (samples(*detector, routine, row))
            add_examiner(function, added++, *detector);
    return function;
}

const LpExaminedFunction *lp_examined_function(const LpRoutine *routine)
{
    if (!lp_is_library_group(routine->group))
        return NULL;
    uint32_t known = cache.count;
    Cached *cached = lp_table_get(&cache, &routine);
    if (cache.count > known)
        cached->function = describe(routine);
    return cached->function;
}
