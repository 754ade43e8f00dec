/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Notes that follow a block's x86-64 host code. For each part of the code, a note says how the
   guest's instruction pointer and stack pointer differ from the values that were last stored.

   The code is generated with a marker wherever a note begins to apply. A marker is a store of the
   note's index to an offset that no register has. The markers are then cut out of the code. That
   is safe because Valgrind's code has no jump from one statement to another. */
#ifndef LP_REGISTER_NOTES_H
#define LP_REGISTER_NOTES_H

#include "common/base/host.h"

enum { LP_EMPTY_NOTES_SIZE = 19 };
enum { LP_MOST_MARKERS = UINT8_MAX, LP_MARKER_OFFSET = 0x5f3c9a18, LP_IP_IS_STORED = INT16_MIN };

typedef struct {
    int16_t ip; /* the distance from the block's guest address, or LP_IP_IS_STORED */
    int16_t sp; /* the distance from the stored value */
} LpRegisterNote;

/* The notes that a block's markers stand for, in the order of the markers. */
typedef struct {
    uintptr_t guest_address;
    size_t count;
    LpRegisterNote notes[LP_MOST_MARKERS];
} LpMarkers;

/* Cuts out the markers, and appends their notes. Returns the new size. It returns 0, and leaves the
   code unusable, if the markers are not as expected or the result does not fit.

   A block without markers needs this too. The memory after it may hold an old block's notes. */
size_t lp_replace_markers(uint8_t *code, size_t size, size_t capacity, const LpMarkers *markers);

typedef struct {
    uintptr_t ip;   /* 0 if the stored value is right */
    intptr_t to_sp; /* what must be added to the stored value */
} LpCorrections;

/* Returns what the registers need at a host instruction. The `size` bytes from there on must be
 * readable, and hold the rest of the block. */
LpCorrections lp_corrections_at(const uint8_t *instruction, size_t size);

#endif
