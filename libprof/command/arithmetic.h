/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Arithmetic on counts that neither wraps around nor divides by zero. */
#ifndef LP_ARITHMETIC_H
#define LP_ARITHMETIC_H

#include "common/base/host.h"

static inline uint64_t lp_least(uint64_t left, uint64_t right)
{
    return left < right ? left : right;
}

/* The difference, or 0 if it would be negative. */
static inline uint64_t lp_excess(uint64_t left, uint64_t right)
{
    return left > right ? left - right : 0;
}

/* amount * part / all, rounded down, and never more than the amount. */
static inline uint64_t lp_scaled_down(uint64_t amount, uint64_t part, uint64_t all)
{
    return part < all ? (uint64_t)((unsigned __int128)amount * part / all) : all ? amount : 0;
}

#endif
