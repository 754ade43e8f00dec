/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Recognises the seccomp filters that could kill the process for one of the tool's system calls. */
#ifndef LP_SECCOMP_H
#define LP_SECCOMP_H

#include "collector/engine/observer.h"

bool lp_installs_filter(const LpSystemCall *call);

/* Whether this system call would install a filter that can kill or raise a signal. */
bool lp_enters_sandbox(const LpSystemCall *call);

#endif
