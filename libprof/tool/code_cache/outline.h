/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An outline is the part of a block's IR that the tool reads, in a compact form.

   Instrumenting a block also makes records, such as its sites and counters. So a block that comes
   from the cache must be instrumented too, and the outline then stands in for the IR, which would
   be slow to make. */
#ifndef LP_OUTLINE_H
#define LP_OUTLINE_H

#include "common/base/format.h"
#include "tool/support/valgrind_api.h"

/* How a block relates to its outline. The arrays are in VEX's memory for one translation. */
typedef struct {
    bool *has_statement;
    IRTemp *temporaries; /* the outline's number for each, or IRTemp_INVALID */
} LpOutlineMap;

/* Appends the outline of the block that starts at `start`. */
LpOutlineMap lp_write_outline(LpWriter *to, const IRSB *block, Addr start,
                              const VexGuestLayout *layout);

/* The bytes must be as lp_write_outline wrote them. */
IRSB *lp_read_outline(const uint8_t *bytes, Addr start, const VexGuestLayout *layout);

#endif
