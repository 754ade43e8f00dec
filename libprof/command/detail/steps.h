/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A step is an instruction that ran, with its jumps, calls and counts by thread. An LpStepIndex
   owns the steps of a profile. An LpSteps points into an index, unless the function that returns it
   says otherwise. */
#ifndef LP_STEPS_H
#define LP_STEPS_H

#include "common/profile/profile.h"

typedef struct {
    uint64_t address;
    uint32_t function, size;
    /* Numbers the copies of a header's static function, which is compiled once for each file that
       uses it. */
    uint32_t copy;
    LpPlace place;
    uint64_t executions;          /* including the repeats of a `rep` prefix */
    uint64_t reached;             /* without those repeats */
    uint64_t instructions;        /* its executions, and those of the PLT stubs that it called */
    uint64_t jumps_in, jumps_out; /* taken within the function; repeats are not jumps */
    const LpJump *jumps;          /* the jumps from this step */
    const LpCallSite *calls;
    const LpThreadShare *shares;
    uint32_t jump_count, call_count, share_count;
    bool is_return; /* The profile does not record this, so lp_mark_returns sets it. */
} LpStep;

/* The steps are sorted by rising address. */
typedef struct {
    LpStep *steps;
    uint32_t count;
} LpSteps;

typedef struct {
    LpSteps *of_function; /* one for each of the profile's functions */
    LpStep *steps;
    void *jumps, *calls, *shares;
} LpStepIndex;

LpStepIndex lp_index_steps(const LpProfile *profile);
void lp_step_index_free(LpStepIndex *code);

/* NULL if no instruction ran at exactly this address. */
LpStep *lp_step_at(LpSteps steps, uint64_t address);

/* The steps from `start` up to, but not at, `end`. */
LpSteps lp_steps_between(LpSteps steps, uint64_t start, uint64_t end);

/* The steps of all an object's functions. The caller frees `steps`. */
LpSteps lp_steps_of_object(const LpProfile *profile, const LpStepIndex *code, LpText object);

/* The objects where program code ran, ending with LP_UNKNOWN. The caller frees the list. */
LpText *lp_objects_with_code(const LpProfile *profile, const LpStepIndex *code);

#endif
