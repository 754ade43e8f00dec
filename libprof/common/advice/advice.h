/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Findings as they are shown. A profile has a finding for each call path, and one cause may show on
   many paths. A piece of advice is the sum of the findings that have one cause. */
#ifndef LP_ADVICE_H
#define LP_ADVICE_H

#include "common/advice/kinds.h"
#include "common/profile/own_line.h"

enum { LP_NAMED_SUBJECTS = 3 };

typedef struct {
    const LpFindingKind *kind;
    const char *kind_name; /* as the profile has it, even if this release does not know the kind */
    LpText variant;        /* of the remedy, if any of its findings has one; else LP_UNKNOWN */
    LpText grouping_subject; /* the subject by which its findings were grouped, or LP_UNKNOWN */

    /* These describe the call path that saves most. */
    uint32_t context, function;
    LpOwnLine line;

    uint32_t lines;           /* the number of the user's lines on which the waste shows */
    bool has_other_functions; /* `calls` includes calls of other functions than `function` */
    uint32_t subject_count;
    LpText subjects[LP_NAMED_SUBJECTS]; /* those that save most */

    /* The first four are sums over the calls that cause the waste, as in LpFinding. The times also
       include the calls that follow from those, such as the free after a needless malloc. */
    uint64_t calls, examined, wasteful, amount;
    uint64_t cost_ns, saving_ns;
} LpAdvice;

typedef struct {
    LpAdvice *items; /* the largest saving first; the caller frees the array */
    uint32_t count;
    uint64_t total_ns; /* the run's native CPU time; 0 if nothing looked for waste */
} LpAdviceList;

/* Takes the profile's `finding` records, and what the kinds draw from the profile itself. The
   profile must have been loaded with its call paths, and must outlive the result. */
LpAdviceList lp_gather_advice(const LpProfile *profile);

bool lp_has_advice(const LpProfile *profile);

/* Whether the advice saves 2% of the run, and so is shown to a user who has not asked for it. */
static inline bool lp_is_notable(const LpAdviceList *list, const LpAdvice *advice)
{
    return advice->saving_ns >= (list->total_ns + 49) / 50;
}

#endif
