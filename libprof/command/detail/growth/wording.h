/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The sentences about growth, which the report and the page share. Each function returns a text
   with short function names, which the caller frees. The text is empty if there is nothing to
   say. */
#ifndef LP_GROWTH_WORDING_H
#define LP_GROWTH_WORDING_H

#include "command/detail/growth/causes.h"

typedef char *LpTellCause(const LpGrowth *growth, const LpGrowthCause *cause);

LpTellCause lp_tell_where;     /* list.c:17 in append */
LpTellCause lp_tell_ends;      /* parse.c:41 runs n times, and each time ... */
LpTellCause lp_tell_repeaters; /* That is within the loop at ... */
LpTellCause lp_tell_shares;    /* It takes 46% of the time at ... */
LpTellCause lp_tell_callers;   /* Called from ... */
LpTellCause lp_tell_doubt;     /* It rises faster than n up to ... */

/* The sentences of a cause's entry, in order, ending with NULL. */
extern LpTellCause *const lp_sentences_of_cause[];

/* The sentence that sums up the report. */
char *lp_tell_outcome(const LpGrowth *growth);

/* Says what the profiles lack, such as line detail or names. */
char *lp_tell_what_is_missing(const LpGrowth *growth);

#endif
