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
    uint64_t samples;      /* 0 if the share is exact */
    uint64_t calls;        /* 0 unless it is */
} LpInnerShare;

/* Returns a table of LpInnerShare, with the largest first. They are exact for a function whose
   calls --inside has followed. Otherwise a function that has too few samples for
   them to mean something has no shares. */
LpTable lp_inner_shares(const LpProfile *profile);

/* The library function that spent most in an inner function of this name, or LP_NONE if the profile
   knows of no such inner function. */
uint32_t lp_function_around_inner(const LpProfile *profile, const char *name);

/* If the inner function has no name, this returns a sentence that says how to get one, which the
   caller frees. Otherwise it returns NULL. */
char *lp_advice_on_inner_name(const LpProfile *profile, const LpInnerShare *share);

#endif
