/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Takes out of loaded profiles what a comparison should not see. Call these before presenting. */
#ifndef LP_LEFT_OUT_H
#define LP_LEFT_OUT_H

#include "command/analysis/comparison.h"
#include "common/base/option.h"

/* The globs of --ignore. Starts zeroed. */
typedef struct {
    LpOptionValues globs;
    bool *has_matched; /* by glob */
} LpIgnored;

/* Leaves out the functions that a glob matches, with all that they call. The instructions of an
   inlined function stay, since they count as its caller's. */
void lp_leave_out_ignored(LpProfile *profile, LpIgnored *ignored);

void lp_mention_unmatched_globs(const LpIgnored *ignored);
void lp_ignored_free(LpIgnored *ignored);

/* Leaves out the cost that follows from the environment and not from the program: that of the
   system's shell, of libc's start, and of the loader but for what loading_growth.h finds. Each call
   of getenv gets the cost that one has in `old`. Each profile is the sum of its `runs`. */
void lp_leave_out_environment(LpProfile *old, LpProfile *new, const uint32_t runs[LP_SIDES]);

bool lp_is_system_shell(const char *path);

#endif
