/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Findings as they are shown. A profile has a finding for each call path, and one cause may show on
   many paths. A piece of advice is the sum of the findings that have one cause. */
#ifndef LP_ADVICE_H
#define LP_ADVICE_H

#include "common/advice/kinds.h"
#include "common/profile/own_line.h"

enum { LP_NAMED_SUBJECTS = 3, LP_NAMED_OTHER_LINES = 4 };

/* Why a piece of advice is not shown by default. */
typedef enum {
    LP_NOT_HELD,
    LP_HELD_AS_MINOR,        /* it saves too little to be worth the trouble */
    LP_HELD_AS_OUT_OF_REACH, /* it lies inside a library or a container */
    LP_HELD_AS_DELIBERATE,   /* the run suggests that the author wants it so */
    LP_HELD_AS_DOUBTFUL,     /* the remedy may not fit the place: see holds.h */
    LP_HELD_AS_SILENCED,     /* see silences.h */
    LP_HOLDS
} LpHold;

typedef struct {
    const LpFindingKind *kind;
    const LpOperation *operation; /* the row of a library's table that it is about, or NULL */
    const char *kind_name; /* as the profile has it, even if this release does not know the kind */
    LpText variant;        /* of the remedy, if any of its findings has one; else LP_UNKNOWN */
    LpText grouping_subject; /* the subject by which its findings were grouped, or LP_UNKNOWN */

    /* These describe the call path that saves most. */
    uint32_t context, function;
    LpOwnLine line;
    LpText function_name; /* of the user's function, as in LpLineToMend */
    LpText through;       /* the foreign function that makes the call for the line, or LP_UNKNOWN */

    LpHold hold;
    LpPlace other_lines[LP_NAMED_OTHER_LINES]; /* those that save most, after `line` */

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
    /* `count` items to show, and then `held_count` that are held back. Each of the two parts has
       the largest saving first. The caller frees the array. */
    LpAdvice *items;
    uint32_t count, held_count;
    uint64_t total_ns; /* the run's native CPU time; 0 if nothing looked for waste */
} LpAdviceList;

/* Takes the profile's `finding` records, and what the kinds draw from the profile itself. The
   profile must have been loaded with its call paths, and must outlive the result. */
LpAdviceList lp_gather_advice(const LpProfile *profile);

/* Moves the items that are held back among those to show. Each keeps its `hold`. */
void lp_show_all_advice(LpAdviceList *list);

/* Whether there is any to show. */
bool lp_has_advice(const LpProfile *profile);

/* Whether the advice saves 2% of the run, and so is shown to a user who has not asked for it. */
static inline bool lp_is_notable(const LpAdviceList *list, const LpAdvice *advice)
{
    return !advice->hold && advice->saving_ns >= (list->total_ns + 49) / 50;
}

#endif
