/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lines up items that have no lasting name, such as call sites, whose lines move when the source is
   edited.

   Items are matched by their traits, in several rounds, with the most reliable traits first. For
   example, the first round may ask for the same caller and the same number of calls, and the second
   only for the same caller. An item that finds a partner takes no part in later rounds.

   The profiles are taken in order. Each item of a profile joins a row whose latest item looks like
   it, or else starts a row. So a row follows an item that changes a little from profile to profile,
   and also one that some of the profiles lack. */
#ifndef LP_LINEUP_MATCHING_H
#define LP_LINEUP_MATCHING_H

#include "command/analysis/lineup/lineup.h"

/* Two items look alike if all their traits are equal. Unused traits are 0. */
typedef struct {
    uint64_t of[6];
} LpItemTraits;

/* The items are numbered from 0. Where several look alike, those with lower numbers match first. */
typedef struct {
    uint32_t count;
    unsigned rounds;
    unsigned (*profile_of)(const void *context, uint32_t item);
    /* Fills in the item's traits for one round, or returns false if it must sit that round out. */
    bool (*describe)(const void *context, uint32_t item, unsigned round, LpItemTraits *traits);
    const void *context;
} LpItemsToMatch;

typedef struct {
    uint32_t key;  /* the row's own number */
    uint32_t of[]; /* each profile's item, or LP_NONE */
} LpMatchedRow;

/* Returns a table of LpMatchedRow, which the caller clears. Each item is in exactly one row. */
LpTable lp_match_items(const LpLineup *lineup, const LpItemsToMatch *input);

#endif
