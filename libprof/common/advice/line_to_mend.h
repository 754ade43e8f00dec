/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Chooses the line of the user's code on which a finding stands.

   As a rule that is the user's innermost call on the finding's path. But all of a program's
   allocations may pass through one wrapper such as xmalloc, where nothing can be mended. The
   finding then stands on the line that calls the wrapper. */
#ifndef LP_LINE_TO_MEND_H
#define LP_LINE_TO_MEND_H

#include "common/advice/kinds.h"
#include "common/profile/own_line.h"

/* Start with {.profile = ...}, and end with lp_line_chooser_free. */
typedef struct {
    const LpProfile *profile;
    struct LpSubtree *subtrees; /* by context; worked out when it is first needed */
} LpLineChooser;

LpOwnLine lp_line_to_mend(LpLineChooser *chooser, const LpFindingKind *kind,
                          const LpProfileFinding *finding);
void lp_line_chooser_free(LpLineChooser *chooser);

#endif
