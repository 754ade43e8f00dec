/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Findings as they are shown: the records of one cause, from all its paths and functions, as one.
 */
#ifndef LP_ADVICE_H
#define LP_ADVICE_H

#include "profile/findings/kinds.h"
#include "profile/own_line.h"

enum { LP_NAMED_SUBJECTS = 3 };

typedef struct {
    struct {
        uint32_t kind;   /* an LpFindingKind */
        LpText word;     /* of the kind, as the file has it */
        LpText subject;  /* if the cause follows that; the rest is then 0 */
        uint32_t caller; /* if there is no line */
        LpPlace place;
        LpText function; /* for repeated calls: two questions on one line are two causes */
    } key;

    /* Of the path that saves most. */
    uint32_t context, function;
    LpOwnLine line;

    uint32_t lines;           /* of the user's, on which it shows */
    bool has_other_functions; /* among those whose calls are counted in `calls` */
    uint32_t subject_count;
    LpText subjects[LP_NAMED_SUBJECTS]; /* the first that save most */

    uint64_t calls, examined, wasteful, amount; /* as in LpFinding, of the causing calls */
    uint64_t cost_ns, saving_ns;                /* with the calls that follow from those */
} LpAdvice;

typedef struct {
    LpAdvice *items; /* the largest saving first; the caller frees them */
    uint32_t count;
    uint64_t total_ns; /* of which savings are shares; 0 if nothing looked for waste */
} LpAdviceList;

/* The profile must have been loaded with its paths. It may have been presented. */
LpAdviceList lp_gather_advice(const LpProfile *profile);

/* Whether it saves enough to be put before a user who has not asked. */
static inline bool lp_is_notable(const LpAdviceList *list, const LpAdvice *advice)
{
    return advice->saving_ns >= (list->total_ns + 49) / 50;
}

#endif
