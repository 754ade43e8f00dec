/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/code_cache/checksum.h"

enum { LANES = 4 };

static uint64_t word_at(const uint8_t *bytes)
{
    uint64_t word;
    __builtin_memcpy(&word, bytes, sizeof word);
    return word;
}

/* The lanes do not depend on one another, so the CPU works on them at the same time. */
uint64_t lp_checksum_bytes(uint64_t sum, const void *bytes, size_t size)
{
    const uint8_t *next = bytes;
    uint64_t lanes[LANES] = {0};
    size_t left = size;
    for (; left >= sizeof lanes; left -= sizeof lanes, next += sizeof lanes)
#pragma GCC unroll 4
        for (unsigned i = 0; i < LANES; i++)
            lanes[i] = lp_checksum_word(lanes[i], word_at(next + i * sizeof(uint64_t)));

    sum = lp_checksum_word(sum, size);
    for (unsigned i = 0; i < LANES; i++)
        sum = lp_checksum_word(sum, lanes[i]);
    for (; left >= sizeof(uint64_t); left -= sizeof(uint64_t), next += sizeof(uint64_t))
        sum = lp_checksum_word(sum, word_at(next));
    for (; left; left--)
        sum = lp_checksum_word(sum, *next++);
    return sum;
}
