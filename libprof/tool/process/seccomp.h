/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells the seccomp filters that the tool must beware of. */
#ifndef LP_SECCOMP_H
#define LP_SECCOMP_H

#include "collector/engine/observer.h"

bool lp_installs_filter(const LpSystemCall *call);

/* Whether this system call would install a filter that can kill or raise a signal. */
bool lp_enters_sandbox(const LpSystemCall *call);

#endif
