/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Divides each library function's instructions among its inner functions. */
#ifndef LP_INNER_SHARES_H
#define LP_INNER_SHARES_H

#include "common/profile/profile.h"

typedef struct {
    struct {
        uint32_t function;
        LpText object, name; /* of the inner function */
    } key;
    uint64_t instructions; /* those of one function's shares add up to its own, but for rounding */
    uint64_t samples;
} LpInnerShare;

/* Returns a table of LpInnerShare, with the largest first. A function that has too few samples for
   them to mean something has no shares. */
LpTable lp_inner_shares(const LpProfile *profile);

/* If the inner function has no name, this returns a sentence that says how to get one, which the
   caller frees. Otherwise it returns NULL. */
char *lp_advice_on_inner_name(const LpProfile *profile, const LpInnerShare *share);

#endif
