/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Checks each steep fit against the chain of loops that should explain it.

   A count that depends on the input's contents can look steep for a while. For example, a branch is
   taken ever more often, or a hash table fills up before it grows. Such a piece is projected as
   linear, and keeps a doubt. A count that follows a power exactly is always believed. */
#ifndef LP_GROWTH_REVIEW_H
#define LP_GROWTH_REVIEW_H

#include "command/detail/growth/pieces.h"

void lp_review_steep_pieces(const LpMeasures *measures, LpPieces *pieces);

#endif
