/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One piece of advice: the sum of the findings that have one cause. advice.h gathers them. */
#ifndef LP_PIECE_OF_ADVICE_H
#define LP_PIECE_OF_ADVICE_H

#include "common/advice/kinds.h"
#include "common/profile/own_line.h"

enum { LP_NAMED_SUBJECTS = 3, LP_NAMED_OTHER_LINES = 4 };

/* Why a piece of advice is not shown by default. */
typedef enum {
    LP_NOT_HELD,
    LP_HELD_AS_MINOR,        /* it saves too little to be worth the trouble */
    LP_HELD_AS_OUT_OF_REACH, /* it lies inside a library or a container */
    LP_HELD_AS_DELIBERATE,   /* the run suggests that the author wants it so */
    LP_HELD_AS_DOUBTFUL,     /* the remedy may not fit the place */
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
    uint64_t elapsed_saving_ns;

    /* The saving of all the advice of this kind about this function, this piece included. */
    uint64_t alike_saving_ns;
} LpAdvice;

/* Decides whether the advice is good enough to be shown by default. `total_ns` is the run's time.

   The advice is true either way. But a list is worth reading only if its reader would act on nearly
   all of it. So the result is LP_HELD_AS_MINOR if it saves too little for the work that its remedy
   takes, and LP_HELD_AS_DOUBTFUL if the profile leaves it open whether the remedy fits the place.
 */
LpHold lp_hold_by_merit(const LpProfile *profile, const LpAdvice *advice, uint64_t total_ns);

#endif
