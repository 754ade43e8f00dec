/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes host code independent of the constants that differ from run to run, such as the address of
   a call site's record.

   The code is generated with a placeholder for each such constant. A placeholder is a number that
   needs the CPU's longest encoding, so any real value fits in its place. A fixup says where one
   lies in the code. */
#ifndef LP_FIXUPS_H
#define LP_FIXUPS_H

#include "common/base/host.h"

enum { LP_MOST_FIXUPS = UINT8_MAX };

/* One use of a constant that differs from run to run. */
typedef struct {
    uint64_t value;
    unsigned width; /* in bytes: 4, or 8 on a 64-bit CPU */
} LpRunConstant;

/* The offset in the host code of the placeholder that has the same index. */
typedef uint16_t LpFixup;

uint64_t lp_placeholder(uint32_t index, unsigned width);

/* Finds the placeholders of `count` constants. Returns false unless each of them occurs exactly
   once and no number near to one occurs. Otherwise the code generator has changed or dropped a
   placeholder, or other bytes look like one. */
bool lp_find_fixups(const uint8_t *code, size_t size, const LpRunConstant *constants,
                    uint32_t count, LpFixup *fixups);

/* Puts each constant in place of its placeholder. Returns false if a placeholder is not there. */
bool lp_apply_fixups(uint8_t *code, size_t size, const LpRunConstant *constants, uint32_t count,
                     const LpFixup *fixups);

#endif
