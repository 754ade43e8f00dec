/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The summary of one line for a forked child, whose full summary would bury its parent's. */
#ifndef LP_ONE_LINE_H
#define LP_ONE_LINE_H

#include "common/base/sink.h"
#include "common/profile/profile.h"

/* Whether the profile is that of a forked child that did almost nothing. */
bool lp_is_trivial_child(const LpProfile *profile);

/* `path` is the escaped name of the child's file, or NULL if none was written. */
void lp_write_one_line_summary(const LpProfile *profile, const char *path, LpSink *sink,
                               void *context);

#endif
