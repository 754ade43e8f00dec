/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Chooses the line of the user's code on which a finding stands.

   As a rule that is the line by which the user's code enters foreign code (see entries.h). But all
   of a program's allocations may pass through one wrapper such as xmalloc, where nothing can be
   mended. The finding then stands on the line that calls the wrapper.

   The line is chosen in the call tree as it was recorded: see lp_as_recorded. */
#ifndef LP_LINE_TO_MEND_H
#define LP_LINE_TO_MEND_H

#include "common/advice/entries.h"
#include "common/advice/kinds.h"
#include "common/profile/own_line.h"

typedef struct {
    const LpProfile *profile;
    const LpEntries *entries;
    struct LpSubtree *subtrees; /* by context */
    LpTable releasing_inlined;  /* the names of the inlined functions that free or close */
} LpLineChooser;

LpLineChooser lp_new_line_chooser(const LpProfile *profile, const LpEntries *entries);
void lp_line_chooser_free(LpLineChooser *chooser);

/* Whether the context, or anything that it calls, frees, resizes or closes something. */
bool lp_releases_within(const LpLineChooser *chooser, uint32_t context);

typedef struct {
    LpOwnLine line;

    /* The name of the function that holds the line, or LP_UNKNOWN. It may be an inlined function,
       which has no context in the recorded tree. */
    LpText function_name;

    /* The outermost entry between the line and the waste, or LP_NONE. */
    uint32_t entry;
} LpLineToMend;

LpLineToMend lp_line_to_mend(const LpLineChooser *chooser, const LpFindingKind *kind,
                             const LpProfileFinding *finding);

typedef struct {
    LpUserLine line;
    LpText callee; /* the outermost foreign function between the line and the cost */
} LpPayingLine;

/* The line that an entry's cost counts on. That is the entry's own, unless it lies in a wrapper of
   the allocator or of a function such as vfprintf, whose callers decide what it costs. */
LpPayingLine lp_line_that_pays(const LpLineChooser *chooser, uint32_t entry);

/* The same line in a profile whose inlined functions may have contexts of their own. `context` is
   the finding's, in the recorded tree. */
LpOwnLine lp_shown_line(const LpProfile *shown, LpLineToMend place, uint32_t context);

#endif
