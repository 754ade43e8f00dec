/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A 64-bit hash that is fast enough for all the code that a program runs. It detects accidents, and
   is no defence against a person who can write to the cache. */
#ifndef LP_CHECKSUM_H
#define LP_CHECKSUM_H

#include "common/base/host.h"

/* Each step can be undone, so a change of any one word always changes the result. */
static inline uint64_t lp_checksum_word(uint64_t sum, uint64_t word)
{
    sum = (sum ^ word) * 0x9e3779b97f4a7c15;
    sum = (sum ^ sum >> 32) * 0xbf58476d1ce4e5b9;
    return sum ^ sum >> 29;
}

uint64_t lp_checksum_bytes(uint64_t sum, const void *bytes, size_t size);

#endif
