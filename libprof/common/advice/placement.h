/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One call path's finding, with the line on which it stands and what has been decided about it. */
#ifndef LP_PLACEMENT_H
#define LP_PLACEMENT_H

#include "common/advice/line_to_mend.h"

typedef struct {
    uint32_t key; /* a serial number */
    const LpFindingKind *kind;
    const LpOperation *operation; /* as in LpProfileFinding */
    LpFinding record; /* its times cover the user's whole call, where the remedy saves that */
    uint64_t rank;    /* its saving, of whichever sort of time */
    LpLineToMend place;
    LpText through;       /* the foreign function that makes the call for the line, or LP_UNKNOWN */
    bool is_out_of_reach; /* only the authors of that foreign code could mend it */
    bool is_swallowed;    /* another finding covers it */
} LpPlacedFinding;

#endif
