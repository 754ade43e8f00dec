/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which detectors sample the calls of a function. This is worked out once for each routine, so the
   number of kinds and of tables makes no difference to what a sample costs. */
#ifndef LP_EXAMINED_FUNCTIONS_H
#define LP_EXAMINED_FUNCTIONS_H

#include "collector/detection/dependencies.h"
#include "collector/detection/detector.h"

/* A detector of one function. */
typedef struct {
    const LpDetector *detector;
    size_t state_offset; /* of its state, among those that a call path keeps */
} LpExaminer;

typedef struct {
    const LpKnownFunction *row;
    bool sets_up_objects; /* the row has an LP_ARG_NEW_OBJECT */
    LpSideEffect change;
    uint64_t least_size_of_first_call; /* the smallest that a detector asks for, or 0 */
    size_t size_of_states;
    LpExaminer examiners[]; /* the list ends with one whose detector is NULL */
} LpExaminedFunction;

/* Returns NULL if the findings have no interest in the routine. The result is never freed. */
const LpExaminedFunction *lp_examined_function(const LpRoutine *routine);

#endif
