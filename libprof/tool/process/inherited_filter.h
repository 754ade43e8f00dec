/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Judges the seccomp filters that Valgrind was started under, which the tool cannot read. */
#ifndef LP_INHERITED_FILTER_H
#define LP_INHERITED_FILTER_H

#include "common/base/host.h"

/* Returns false if there is no filter, or if the tool's own system calls are shown to be safe. */
bool lp_inherited_filter_may_kill(void);

#endif
