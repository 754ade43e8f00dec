/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Removes from loaded profiles the costs that a comparison should not see. Call these functions
   before inlined frames are expanded. */
#ifndef LP_LEFT_OUT_H
#define LP_LEFT_OUT_H

#include "command/analysis/comparison.h"
#include "common/base/option.h"

/* The globs of --ignore. Initialise this with {0}. */
typedef struct {
    LpOptionValues globs;
    bool *has_matched; /* by glob */
} LpIgnored;

/* Leaves out the functions that a glob matches, with all that they call. The instructions of an
   inlined function stay, since they count as its caller's. */
void lp_leave_out_ignored(LpProfile *profile, LpIgnored *ignored);

void lp_mention_unmatched_globs(const LpIgnored *ignored);
void lp_ignored_free(LpIgnored *ignored);

/* Leaves out the cost that depends on the environment rather than on the program. That is the cost
   of the system's shell, of libc's start-up, and of the loader, except for the share that
   loading_growth.h blames on the program. Each getenv call in NEW is charged OLD's average cost.
   `runs` says how many runs each profile is the sum of. */
void lp_leave_out_environment(LpProfile *old, LpProfile *new, const uint32_t runs[LP_SIDES]);

bool lp_is_system_shell(const char *path);

#endif
