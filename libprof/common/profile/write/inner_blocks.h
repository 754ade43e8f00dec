/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes the inner functions of followed library calls into the call graph, for other viewers.

   They come at the end of the library function's block, between two marker lines. libprof's own
   reader gives all the self cost between the markers back to the library function, and takes the
   inner calls from their records. */
#ifndef LP_INNER_BLOCKS_H
#define LP_INNER_BLOCKS_H

#include "common/profile/write/state.h"

typedef struct {
    LpGroups by_function; /* of the profile's inner calls */
    uint64_t *inclusive;  /* by inner call */
    LpTable named;        /* the inner functions whose names have been written */
} LpInnerBlocks;

LpInnerBlocks lp_begin_inner_blocks(const LpProfile *profile);
void lp_end_inner_blocks(LpInnerBlocks *blocks);

/* The instructions that move from a position of a library function to its inner functions. It is 0
   if the position cannot hold them. */
uint64_t lp_moved_inside(const LpInnerBlocks *blocks, const LpProfile *profile,
                         const LpPosition *position);

void lp_emit_inner_blocks(LpEmitter *emitter, LpInnerBlocks *blocks, const LpPosition *position);

#endif
