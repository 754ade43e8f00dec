/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The kinds of waste: their words in the file, how much evidence each needs, and their wording. */
#ifndef LP_FINDINGS_KINDS_H
#define LP_FINDINGS_KINDS_H

#include "base/host.h"

typedef enum {
    LP_REPEATED_CALL,
    LP_RESCAN,
    LP_SHIFTING,
    LP_LINEAR_SEARCH,
    LP_SMALL_READS,
    LP_SMALL_WRITES,
    LP_SHORT_SEEKS,
    LP_HIDDEN_SYSCALLS,
    LP_BUSY_WAIT,
    LP_FAILING_CALLS,
    LP_HEAP_CHURN,
    LP_SMALL_GROWTH,
    LP_SHORT_LIVED,
    LP_CLEARED_TWICE,
    LP_PER_BYTE,
    LP_PADDING,
    LP_UNUSED_LIBRARY,
    LP_FINDING_KINDS,
    LP_LATER_KIND = LP_FINDING_KINDS /* in a file from a later release */
} LpFindingKind;

typedef struct {
    const char *word;
    const char *title;
    const char *evidence;   /* a sentence, with fields that wording.c fills */
    const char *remedy;     /* unless the function has its own: see known_functions.h */
    const char *cxx_remedy; /* if the C++ library made the call; may be NULL */

    /* A path shows the waste if this many of the examined calls do, and this share of them. */
    uint32_t fewest, least_percent;

    bool is_sampled; /* if not, every system call is examined */

    /* Samples would miss the few calls that cost most, so each is taken to cost the average. */
    bool is_rarely_costly;

    /* The cause lies in the subject, as in a stream without a buffer, and so in no single line. */
    bool follows_subject;
} LpFindingType;

extern const LpFindingType lp_finding_types[LP_FINDING_KINDS + 1];

LpFindingKind lp_finding_kind_of(const char *word);

#endif
